// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FOOTPRINT_H
#define MCC_FOOTPRINT_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace ns3::mcc
{

/** Ask for memory that will be needed soon. It need not be valid. */
inline void
Prefetch(const void* begin, size_t bytes)
{
    constexpr size_t CACHE_LINE = 64;
    const size_t skew = reinterpret_cast<uintptr_t>(begin) % CACHE_LINE;
    for (size_t offset = 0; offset < skew + bytes; offset += CACHE_LINE)
    {
        __builtin_prefetch(static_cast<const char*>(begin) + offset - skew);
    }
}

/**
 * The memory that a receiver's packets have touched. It is some twenty objects, each found through
 * the one before, so that in a large group a packet would wait for each in turn. From this list all
 * are fetched at once. It changes no result, whatever is noted or left out.
 */
class Footprint
{
  public:
    /** For the code on a packet's way, of what the next packet will need too. */
    static void Note(const void* begin, size_t bytes)
    {
        if (s_taking != nullptr)
        {
            s_taking->Add(begin, bytes);
        }
    }

    /** Do @p work, and keep what it notes, in place of the oldest notes. */
    template <typename Work>
    void Take(Work work)
    {
        s_taking = this;
        work();
        s_taking = nullptr;
    }

    void Fetch() const;

  private:
    static constexpr size_t MOST_NOTES = 20;

    void Add(const void* begin, size_t bytes);

    static inline Footprint* s_taking = nullptr;

    std::array<const void*, MOST_NOTES> m_begins{};
    std::array<uint16_t, MOST_NOTES> m_sizes{};
    uint8_t m_oldest{0};
};

} // namespace ns3::mcc

#endif // MCC_FOOTPRINT_H
