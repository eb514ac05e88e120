// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FOOTPRINT_H
#define MCC_FOOTPRINT_H

#include <array>
#include <cstddef>
#include <cstdint>

namespace ns3::mcc
{

constexpr ptrdiff_t CACHE_LINE = 64;

/** Ask for memory that will be needed soon. It need not be valid. */
inline void
Prefetch(const void* begin, size_t bytes)
{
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
        if (s_isTaking)
        {
            Add(begin, bytes);
        }
    }

    /** Do @p work, and keep what it notes. */
    template <typename Work>
    void Take(Work work)
    {
        s_isTaking = true;
        work();
        s_isTaking = false;
        KeepNotes();
    }

    void Fetch() const
    {
        for (size_t i = 0; i < m_count; ++i)
        {
            __builtin_prefetch(reinterpret_cast<const char*>(this) + m_lines[i] * CACHE_LINE);
        }
    }

  private:
    static void Add(const void* begin, size_t bytes);
    void KeepNotes();

    static inline bool s_isTaking = false;

    uint32_t m_count{0};
    /** How many cache lines from here each is, which takes half the room of an address. */
    std::array<int32_t, 63> m_lines{};
};

} // namespace ns3::mcc

#endif // MCC_FOOTPRINT_H
