// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_HEX_H
#define MCC_HEX_H

#include "ns3/mcc-payload.h"

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <vector>

namespace ns3::mcc
{

inline std::string
WithoutSpaces(std::string text)
{
    text.erase(std::remove(text.begin(), text.end(), ' '), text.end());
    return text;
}

inline std::string
ToHex(const Payload& payload)
{
    std::vector<uint8_t> bytes(payload.bytes.begin(), payload.bytes.end());
    bytes.resize(payload.GetSize());
    std::ostringstream text;
    for (const int byte : bytes)
    {
        text << std::hex << std::setw(2) << std::setfill('0') << byte;
    }
    return text.str();
}

inline Payload
FromHex(const std::string& spaced)
{
    const std::string text = WithoutSpaces(spaced);
    Payload payload;
    for (size_t i = 0; i < text.size(); i += 2)
    {
        payload.bytes.push_back(std::stoi(text.substr(i, 2), nullptr, 16));
    }
    return payload;
}

} // namespace ns3::mcc

#endif // MCC_HEX_H
