// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FILE_SINKS_H
#define MCC_FILE_SINKS_H

#include "file-decoder.h"

#include "ns3/integer.h"
#include "ns3/object-factory.h"
#include "ns3/random-variable-stream.h"

namespace ns3::mcc
{

/** Gathers a file from a carousel. */
class CarouselSink : public ContentSink
{
  public:
    /** Decoding draws from the random stream @p stream. */
    CarouselSink(FlowReceiver& receiver, const FileBlocks& blocks, int64_t stream)
        : ContentSink(receiver),
          m_stream(stream),
          m_decoder(blocks, [this] { return Draw(); })
    {
    }

    void OnSymbol(SymbolName name) override
    {
        if (m_decoder.Add(FileSymbol::Unpack(name)))
        {
            Complete();
        }
    }

  private:
    double Draw()
    {
        if (!m_random) // most of a run may pass before the first draw, or all of it
        {
            m_random =
                CreateObjectWithAttributes<UniformRandomVariable>("Stream", IntegerValue(m_stream));
        }
        return m_random->GetValue();
    }

    int64_t m_stream;
    FileDecoder m_decoder;
    Ptr<UniformRandomVariable> m_random;
};

/** A file that a reliable protocol brings. A new connection goes on where the last one ended. */
class DownloadSink : public ContentSink
{
  public:
    DownloadSink(FlowReceiver& receiver, uint64_t size)
        : ContentSink(receiver),
          m_size(size)
    {
    }

    void OnVisit(bool /*isRunning*/) override
    {
        m_heldBefore = m_held;
    }

    void OnStream(uint64_t bytes) override
    {
        const bool wasWhole = m_held >= m_size;
        m_held = std::max(m_held, m_heldBefore + bytes);
        if (m_held >= m_size && !wasWhole)
        {
            Complete();
        }
    }

    uint64_t CountHeldBytes() const override
    {
        return m_heldBefore;
    }

  private:
    uint64_t GetStreamSize() const override
    {
        return m_size;
    }

    uint64_t m_size;
    uint64_t m_held{0};
    uint64_t m_heldBefore{0}; //!< this visit
};

} // namespace ns3::mcc

#endif // MCC_FILE_SINKS_H
