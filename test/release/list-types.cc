// SPDX-License-Identifier: GPL-2.0-only

// Prints the module's TypeIds as names.txt lists them, each with what it inherits from the others.

#include "ns3/type-id.h"

#include <iostream>

using ns3::TypeId;

namespace
{

bool
IsOurs(TypeId type)
{
    return type.GetName().rfind("ns3::mcc::", 0) == 0;
}

} // namespace

int
main()
{
    for (uint16_t index = 0; index < TypeId::GetRegisteredN(); ++index)
    {
        const TypeId type = TypeId::GetRegistered(index);
        if (!IsOurs(type))
        {
            continue;
        }
        std::string attributes;
        std::string traces;
        for (TypeId owner = type; IsOurs(owner); owner = owner.GetParent())
        {
            for (size_t i = 0; i < owner.GetAttributeN(); ++i)
            {
                attributes += " " + owner.GetAttribute(i).name;
            }
            for (size_t i = 0; i < owner.GetTraceSourceN(); ++i)
            {
                traces += " " + owner.GetTraceSource(i).name;
            }
        }
        std::cout << type.GetName() << " attributes =" << attributes << '\n'
                  << type.GetName() << " trace sources =" << traces << '\n';
    }
}
