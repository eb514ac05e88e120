// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_SYSTEM_CALLS_H
#define MCC_SYSTEM_CALLS_H

#include "ns3/nstime.h"

#include <array>
#include <cstring>
#include <string>
#include <sys/socket.h>
#include <system_error>
#include <unistd.h>
#include <utility>
#include <vector>

namespace ns3::mcc::emulator
{

/** Passes on what a system call returned, or throws "cannot @p what: its reason". */
template <typename Result>
Result
Checked(Result result, const std::string& what)
{
    if (result < 0)
    {
        throw std::system_error(errno, std::generic_category(), "cannot " + what);
    }
    return result;
}

/** Owns a file descriptor. */
class Descriptor
{
  public:
    Descriptor() = default;

    /** From a call that was to do @p what, and may have failed. */
    Descriptor(int number, const std::string& what)
        : m_number(Checked(number, what))
    {
    }

    Descriptor(Descriptor&& other) noexcept
        : m_number(other.Release())
    {
    }

    Descriptor& operator=(Descriptor&& other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }

    ~Descriptor()
    {
        if (m_number >= 0)
        {
            close(m_number);
        }
    }

    int Get() const
    {
        return m_number;
    }

    int Release()
    {
        return std::exchange(m_number, -1);
    }

    template <typename Value>
    void SetOption(int level, int name, const Value& value, const std::string& what) const
    {
        Checked(setsockopt(m_number, level, name, &value, sizeof value), what);
    }

    void WriteAll(std::string_view text) const;

  private:
    int m_number{-1};
};

/** Two ends that are connected, and that carry whole messages. */
std::pair<Descriptor, Descriptor> OpenSocketPair();
/** A file in memory that holds @p text, to be read from its beginning. */
Descriptor OpenText(std::string_view text);

Time ReadClock(clockid_t clock);
timespec ToTimespec(Time time);

/** A socket's next datagram, with what the kernel says about it. */
class Arrival
{
  public:
    /** Has the kernel stamp what reaches @p socket, and keep much of it. */
    static void Prepare(const Descriptor& socket);

    /** Returns whether one was waiting. */
    bool Read(int socket);

    const uint8_t* GetBytes() const
    {
        return m_bytes.data();
    }

    size_t GetSize() const
    {
        return m_size;
    }

    const sockaddr_storage& GetSender() const
    {
        return m_sender;
    }

    /** When the kernel got it, by CLOCK_MONOTONIC. */
    Time GetStamp();

    template <typename Value>
    Value GetControl(int level, int type)
    {
        Value value{};
        for (cmsghdr* each = CMSG_FIRSTHDR(&m_message); each != nullptr;
             each = CMSG_NXTHDR(&m_message, each))
        {
            if (each->cmsg_level == level && each->cmsg_type == type)
            {
                std::memcpy(&value, CMSG_DATA(each), sizeof value);
            }
        }
        return value;
    }

  private:
    static constexpr size_t LARGEST_FRAME = 65535 + 14;

    std::vector<uint8_t> m_bytes = std::vector<uint8_t>(LARGEST_FRAME);
    size_t m_size{0};
    sockaddr_storage m_sender{};
    alignas(cmsghdr) std::array<char, 256> m_control{};
    msghdr m_message{};
};

} // namespace ns3::mcc::emulator

#endif // MCC_SYSTEM_CALLS_H
