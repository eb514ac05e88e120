// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_COMMAND_PROTOCOL_H
#define MCC_COMMAND_PROTOCOL_H

namespace ns3::mcc::emulator
{

/** The protocol of a flow whose ends are a user's programs. Only the emulator knows it. */
constexpr const char* COMMAND_PROTOCOL = "command";

void RegisterCommandProtocol();

} // namespace ns3::mcc::emulator

#endif // MCC_COMMAND_PROTOCOL_H
