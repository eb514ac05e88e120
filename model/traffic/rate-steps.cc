// SPDX-License-Identifier: GPL-2.0-only

#include "rate-steps.h"

namespace ns3::mcc
{

ATTRIBUTE_HELPER_CPP(RateSteps);

std::ostream&
operator<<(std::ostream& stream, const RateSteps& rate)
{
    const char* separator = "";
    for (const auto& [from, value] : rate.steps)
    {
        stream << separator << from.GetNanoSeconds() << "ns:" << value;
        separator = ",";
    }
    return stream;
}

std::istream&
operator>>(std::istream& stream, RateSteps& rate)
{
    std::string text;
    stream >> text;
    std::istringstream steps(text);
    rate.steps.clear();
    for (std::string step; std::getline(steps, step, ',');)
    {
        const size_t colon = step.find(':');
        const bool hasTime = colon != std::string::npos;
        rate.steps[hasTime ? Time(step.substr(0, colon)) : Time()] =
            DataRate(hasTime ? step.substr(colon + 1) : step);
    }
    return stream;
}

} // namespace ns3::mcc
