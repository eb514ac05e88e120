// SPDX-License-Identifier: GPL-2.0-only

#include "command-protocol.h"

#include "ns3/flow-sender.h"
#include "ns3/mcc-protocol.h"
#include "ns3/multicast-receiver.h"

namespace ns3::mcc::emulator
{

namespace
{

// They only hold the places of the programs.

class CommandSender : public FlowSender
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::mcc::CommandSender")
                                      .SetParent<FlowSender>()
                                      .AddConstructor<CommandSender>();
        return tid;
    }

    uint32_t GetHeaderSize() const override
    {
        return 0;
    }
};

class CommandReceiver : public MulticastReceiver
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::mcc::CommandReceiver")
                                      .SetParent<MulticastReceiver>()
                                      .AddConstructor<CommandReceiver>();
        return tid;
    }

  private:
    void OnPacketFromSender(const Payload& /*packet*/, Ipv4Address /*destination*/) override
    {
    }
};

} // namespace

void
RegisterCommandProtocol()
{
    Protocol::Register({COMMAND_PROTOCOL,
                        ProtocolKind::SINGLE_RATE,
                        "Programs of your own",
                        CommandSender::GetTypeId(),
                        CommandReceiver::GetTypeId()});
}

} // namespace ns3::mcc::emulator
