// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FAST_DEVICE_H
#define MCC_FAST_DEVICE_H

#include "bare-net-device.h"
#include "fast-queue.h"

#include "ns3/loss-process.h"
#include "ns3/wire-timing.h"

namespace ns3::mcc
{

class FastLeaf;
class FastStack;

/**
 * One end of a point-to-point link of the fast network. It queues, sends and loses what a
 * PointToPointNetDevice would, and at the same times, with one event for a frame that need not
 * wait.
 */
class FastDevice : public BareNetDevice
{
  public:
    using Listener = std::function<void(uint32_t wireBytes, const Envelope&)>;

    static TypeId GetTypeId();

    FastDevice(std::unique_ptr<FastQueue> queue, uint16_t mtu);
    static void Connect(FastDevice& one, FastDevice& other);

    Ptr<FastDevice> GetPeer() const;

    const FastQueue& GetQueue() const
    {
        return *m_queue;
    }

    uint32_t GetNodeId() const
    {
        return m_nodeId;
    }

    Time GetDelay() const
    {
        return m_delay;
    }

    bool HasTiming() const
    {
        return m_hasTiming;
    }

    /** From now on, @p leaf keeps this device's events, and those of the host that it leads to. */
    void SetLeaf(FastLeaf* leaf);
    /** For the frames that arrive. */
    void SetLosses(std::unique_ptr<LossProcess> losses);
    /** For the frames that it sends. */
    void SetTiming(std::shared_ptr<WireTiming> timing);
    /** @p onSent hears each frame that enters the wire, and @p onDrop each frame that
     * the queue or the peer drops. */
    void Watch(Listener onSent, Listener onDrop);

    /** Send @p frame to the peer, when its turn comes. */
    void Forward(const FastFrame::Ref& frame);
    /** @p frame has crossed the wire. */
    void Receive(const FastFrame::Ref& frame);

    void SetIfIndex(uint32_t index) override;
    uint32_t GetIfIndex() const override;
    bool SetMtu(uint16_t mtu) override;
    uint16_t GetMtu() const override;
    Ptr<Node> GetNode() const override;
    void SetNode(Ptr<Node> node) override;

  private:
    friend FastLeaf;

    void DoDispose() override;
    void SetRate(DataRate rate);
    DataRate GetRate() const;
    void Admit(const FastFrame::Ref& frame);
    void SendNext();
    void PlanNext(Time now);
    void PutOnWire(const FastFrame::Ref& frame, Time now);
    void Drop(const FastFrame& frame) const;

    // What every frame needs comes first, to share cache lines.
    FastLeaf* m_leaf{nullptr};
    FastStack* m_stack{nullptr};
    std::unique_ptr<LossProcess> m_losses;
    uint32_t m_index{0};
    uint32_t m_waiting{0};
    Time m_busyUntil;
    Time m_delay;
    /** The last frame's size and its time on the wire, which is slow to work out. */
    uint32_t m_lastSize{0};
    bool m_queuesAll;
    bool m_hasTiming{false};
    Time m_lastDuration;
    FastDevice* m_peer{nullptr};
    Listener m_onSent;
    std::unique_ptr<FastQueue> m_queue;
    DataRate m_rate;
    uint32_t m_nodeId{0};
    Ptr<EventImpl> m_sendNext;

    Listener m_onDrop;
    std::shared_ptr<WireTiming> m_timing;
    Ptr<Node> m_node;
    uint16_t m_mtu;
};

} // namespace ns3::mcc

#endif // MCC_FAST_DEVICE_H
