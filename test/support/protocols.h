// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_PROTOCOLS_H
#define MCC_PROTOCOLS_H

// For tests that take each registered protocol as their parameter.

#include "ns3/mcc-protocol.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace ns3::mcc
{

inline auto
EachProtocol(bool (*isWanted)(const Protocol&) = nullptr)
{
    std::vector<std::string> names;
    for (const auto& [name, protocol] : Protocol::GetAll())
    {
        if (isWanted == nullptr || isWanted(protocol))
        {
            names.push_back(name);
        }
    }
    return testing::ValuesIn(names);
}

inline std::string
NameAfterProtocol(const testing::TestParamInfo<std::string>& test)
{
    std::string name = test.param;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
}

} // namespace ns3::mcc

#endif // MCC_PROTOCOLS_H
