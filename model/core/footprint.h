// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_FOOTPRINT_H
#define MCC_FOOTPRINT_H

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace ns3::mcc
{

constexpr ptrdiff_t CACHE_LINE = 64;

/** Ask for memory that will be needed soon. It need not be valid. */
inline void
Prefetch(const void* address)
{
    __builtin_prefetch(address);
    asm volatile(""); // or GCC drops a call that does nothing else
}

inline void
Prefetch(const void* begin, size_t bytes)
{
    const size_t skew = reinterpret_cast<uintptr_t>(begin) % CACHE_LINE;
    for (size_t offset = 0; offset < skew + bytes; offset += CACHE_LINE)
    {
        Prefetch(static_cast<const char*>(begin) + offset - skew);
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
    static void NoteBytes(const void* begin, size_t bytes)
    {
        if (s_isBusy)
        {
            Serve(begin, bytes);
        }
    }

    /** The same for the members of one object from @p first to @p last. */
    template <typename First, typename Last>
    static void Note(const First& first, const Last& last)
    {
        NoteBytes(static_cast<const void*>(&first),
                  reinterpret_cast<uintptr_t>(&last + 1) - reinterpret_cast<uintptr_t>(&first));
    }

    template <typename Object>
    static void Note(const Object& object)
    {
        Note(object, object);
    }

    /** Whether the packet at hand is one of a batch, so that it pays to Expect() something. */
    static bool IsFollowed()
    {
        return s_expected != nullptr;
    }

    /** The one small thing that differs from packet to packet. */
    static void Expect(const void* begin)
    {
        s_expected = begin;
        Prefetch(begin, EXPECTED_BYTES);
    }

    /** Do @p work, and keep what it expects next. Its notes are kept only if @p isRenewed. */
    template <typename Work>
    void Follow(bool isRenewed, Work work)
    {
        s_isTaking = isRenewed;
        s_isBusy |= isRenewed;
        s_expected = m_expected;
        work();
        m_expected = std::exchange(s_expected, nullptr);
        if (std::exchange(s_isTaking, false))
        {
            KeepNotes();
        }
    }

    /**
     * Begin to fetch it. So many requests at once proved much slower, so each note of the work that
     * follows makes a few.
     */
    void Fetch() const;
    /** Call it before the footprint that is being fetched is destroyed. */
    static void StopFetching();

  private:
    static constexpr size_t EXPECTED_BYTES = 48;

    static void Serve(const void* begin, size_t bytes);
    void KeepNotes();

    // Only what the inline functions need. The rest of the shared state is private to footprint.cc.
    /** Whether notes are being taken, or lines are left to fetch. */
    static inline bool s_isBusy = false;
    static inline bool s_isTaking = false;
    static inline const void* s_expected = nullptr;

    const void* m_expected{this};
    uint32_t m_count{0};
    /** How many cache lines from here each is, which takes half the room of an address. */
    std::array<int32_t, 56> m_lines{};
};

} // namespace ns3::mcc

#endif // MCC_FOOTPRINT_H
