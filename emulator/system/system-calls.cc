// SPDX-License-Identifier: GPL-2.0-only

#include "system-calls.h"

#include <sys/mman.h>

namespace ns3::mcc::emulator
{

namespace
{

constexpr int64_t NANOSECONDS_A_SECOND = 1000000000;
constexpr int RECEIVE_BUFFER_BYTES = 4 << 20; // the kernel cuts it to net.core.rmem_max

Time
FromTimespec(const timespec& time)
{
    return NanoSeconds(time.tv_sec * NANOSECONDS_A_SECOND + time.tv_nsec);
}

} // namespace

void
Descriptor::WriteAll(std::string_view text) const
{
    while (!text.empty())
    {
        text.remove_prefix(Checked(write(m_number, text.data(), text.size()), "write"));
    }
}

std::pair<Descriptor, Descriptor>
OpenSocketPair()
{
    const std::string what = "open a pair of sockets";
    std::array<int, 2> ends{};
    Checked(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), what);
    return {Descriptor(ends[0], what), Descriptor(ends[1], what)};
}

Descriptor
OpenText(std::string_view text)
{
    Descriptor file(memfd_create("mcc", MFD_CLOEXEC), "make a file in memory");
    file.WriteAll(text);
    lseek(file.Get(), 0, SEEK_SET);
    return file;
}

Time
ReadClock(clockid_t clock)
{
    timespec now{};
    clock_gettime(clock, &now);
    return FromTimespec(now);
}

timespec
ToTimespec(Time time)
{
    const int64_t nanoseconds = time.GetNanoSeconds();
    return {nanoseconds / NANOSECONDS_A_SECOND, nanoseconds % NANOSECONDS_A_SECOND};
}

void
Arrival::Prepare(const Descriptor& socket)
{
    socket.SetOption(SOL_SOCKET, SO_TIMESTAMPNS, 1, "ask for timestamps");
    socket.SetOption(SOL_SOCKET, SO_RCVBUF, RECEIVE_BUFFER_BYTES, "size a socket's buffer");
}

bool
Arrival::Read(int socket)
{
    iovec room{m_bytes.data(), m_bytes.size()};
    m_message = {&m_sender, sizeof m_sender, &room, 1, m_control.data(), m_control.size(), 0};
    const ssize_t size = recvmsg(socket, &m_message, MSG_DONTWAIT);
    m_message.msg_iov = nullptr;
    m_size = std::max<ssize_t>(size, 0);
    return size >= 0;
}

// The kernel stamps by the clock that may be set, so only the stamp's age is taken from that.
Time
Arrival::GetStamp()
{
    const Time stamp = FromTimespec(GetControl<timespec>(SOL_SOCKET, SCM_TIMESTAMPNS));
    const Time age = ReadClock(CLOCK_REALTIME) - stamp;
    return ReadClock(CLOCK_MONOTONIC) - Max(age, Time());
}

} // namespace ns3::mcc::emulator
