// SPDX-License-Identifier: GPL-2.0-only

// One end of one transfer over the kernel's TCP. A receiver exits with 0 once it has its file.

#include "driver-words.h"

#include <algorithm>
#include <arpa/inet.h>
#include <array>
#include <cstring>
#include <fstream>
#include <netinet/tcp.h>
#include <unistd.h>

namespace
{

constexpr int BYTES_BEFORE_OPTIONS = 2 + 20 + 20; // PPP, IP and TCP
constexpr useconds_t RETRY_MICROSECONDS = 100000;

std::array<char, 1 << 16> g_data;

void
Require(bool holds, const std::string& what)
{
    if (!holds)
    {
        std::cerr << "cannot " << what << ": " << std::strerror(errno) << '\n';
        std::exit(1);
    }
}

/** For this network namespace alone. */
bool
Configure(const std::string& name, const char* value)
{
    return static_cast<bool>(std::ofstream("/proc/sys/net/ipv4/" + name) << value << std::flush);
}

int
OpenSocket(const DriverWords& words)
{
    const int tcp = socket(AF_INET, SOCK_STREAM, 0);
    std::string control = words.attributes[0];
    std::transform(control.begin(), control.end(), control.begin(), tolower);
    Require(setsockopt(tcp, IPPROTO_TCP, TCP_CONGESTION, control.data(), control.size()) == 0,
            "use " + control + ", which may need `modprobe tcp_" + control + "` as root");
    const int segment = words.packetSize - BYTES_BEFORE_OPTIONS;
    Require(setsockopt(tcp, IPPROTO_TCP, TCP_MAXSEG, &segment, sizeof segment) == 0,
            "send packets of " + std::to_string(words.packetSize) + " bytes");
    // Or the kernel would go on sending its buffer when the flow has stopped.
    const linger abortOnClose{1, 0};
    setsockopt(tcp, SOL_SOCKET, SO_LINGER, &abortOnClose, sizeof abortOnClose);
    return tcp;
}

void
Send(const DriverWords& words, sockaddr_in place)
{
    inet_pton(AF_INET, words.peer.c_str(), &place.sin_addr);
    int tcp = OpenSocket(words);
    while (connect(tcp, reinterpret_cast<sockaddr*>(&place), sizeof place) != 0)
    {
        close(tcp);
        usleep(RETRY_MICROSECONDS);
        tcp = OpenSocket(words);
    }
    for (uint64_t left = words.fileSize > 0 ? words.fileSize : UINT64_MAX; left > 0;)
    {
        const ssize_t sent = send(tcp, g_data.data(), std::min(left, g_data.size()), MSG_NOSIGNAL);
        if (sent < 0) // the receiver has left, or the kernel has given up
        {
            return;
        }
        left -= sent;
    }
    recv(tcp, g_data.data(), 1, 0); // until the receiver has it all, and closes
}

void
Receive(const DriverWords& words, sockaddr_in place)
{
    const int listener = OpenSocket(words);
    const int isOn = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &isOn, sizeof isOn);
    Require(bind(listener, reinterpret_cast<sockaddr*>(&place), sizeof place) == 0 &&
                listen(listener, 1) == 0,
            "listen");
    const int tcp = accept(listener, nullptr, nullptr);
    for (uint64_t received = 0; words.fileSize == 0 || received < words.fileSize;)
    {
        const ssize_t size = recv(tcp, g_data.data(), g_data.size(), 0);
        if (size <= 0) // the sender has stopped, and to exit would say that the file is whole
        {
            pause();
        }
        received += size;
    }
}

} // namespace

int
main(int argc, char* argv[])
{
    const DriverWords words(argc, argv, 2);
    // The usual 4 MB would hold back a fast, long path. A container may forbid the change.
    Configure("tcp_wmem", "4096 16384 600000000");
    Configure("tcp_rmem", "4096 131072 600000000");
    Require(words.attributes[1] != "true" || Configure("tcp_ecn", "1"), "turn on ECN");
    const sockaddr_in place{AF_INET, htons(words.port), {INADDR_ANY}, {}};
    words.isSender ? Send(words, place) : Receive(words, place);
}
