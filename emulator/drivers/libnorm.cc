// SPDX-License-Identifier: GPL-2.0-only

// One end of a session of NRL's libnorm, with congestion control. Its objects are zeros, since
// mcc's own NORM computes no parity. A receiver exits with 0 once it has its file, and has checked
// it.

#include "driver-words.h"

#if !__has_include(<normApi.h>)
#error "libnorm was not found. Its Debian package is libnorm-dev."
#endif

#include <algorithm>
#include <normApi.h>
#include <random>

namespace
{

constexpr int BYTES_BEFORE_SEGMENT = 2 + 20 + 8 + 32; // PPP, IP, UDP and NORM_DATA
constexpr uint32_t STREAM_OBJECT_BYTES = 100000000;
constexpr uint32_t SENDER_BUFFER_BYTES = 16 << 20;
constexpr uint32_t RECEIVER_BUFFER_BYTES = 64 << 20;

enum Attribute
{
    MAX_RATE,
    BLOCK_LENGTH,
    PARITY_PACKETS,
    INITIAL_RTT,
    BACKOFF_RTTS,
    GROUP_SIZE,
    ATTRIBUTE_COUNT
};

void
Insist(bool holds, const char* otherwise)
{
    if (!holds)
    {
        std::cerr << otherwise << '\n';
        std::exit(1);
    }
}

void
Serve(const DriverWords& words, NormInstanceHandle instance, NormSessionHandle session)
{
    const auto read = [&words](Attribute which) { return std::stoull(words.attributes[which]); };
    const double payloadShare = 1 - 30.0 / words.packetSize; // libnorm's rates leave out IP and UDP
    NormSetCongestionControl(session, true);
    NormSetTxRateBounds(session, -1, static_cast<double>(read(MAX_RATE)) * payloadShare);
    NormSetGrttEstimate(session, static_cast<double>(read(INITIAL_RTT)) / 1e9);
    NormSetBackoffFactor(session, static_cast<double>(read(BACKOFF_RTTS)));
    NormSetGroupSize(session, read(GROUP_SIZE));
    Insist(NormStartSender(session,
                           NormGetRandomSessionId(),
                           SENDER_BUFFER_BYTES,
                           words.packetSize - BYTES_BEFORE_SEGMENT,
                           read(BLOCK_LENGTH),
                           read(PARITY_PACKETS)),
           "libnorm cannot start its sender");

    Insist(words.fileSize <= UINT32_MAX, "libnorm's objects in memory must be under 4 GiB");
    const uint32_t size = words.fileSize > 0 ? words.fileSize : STREAM_OBJECT_BYTES;
    const auto* const zeros = static_cast<const char*>(std::calloc(size, 1));
    Insist(zeros != nullptr && NormDataEnqueue(session, zeros, size) != NORM_OBJECT_INVALID,
           "libnorm does not take the object");
    for (NormEvent event{}; NormGetNextEvent(instance, &event);)
    {
        if (words.fileSize == 0 &&
            (event.type == NORM_TX_QUEUE_EMPTY || event.type == NORM_TX_QUEUE_VACANCY))
        {
            NormDataEnqueue(session, zeros, size);
        }
    }
    Insist(false, "libnorm has stopped");
}

void
Gather(const DriverWords& words, NormInstanceHandle instance, NormSessionHandle session)
{
    NormSetDefaultUnicastNack(session, words.isMixed); // simulated ends hear only their source
    NormSetDefaultSyncPolicy(session, words.fileSize > 0 ? NORM_SYNC_ALL : NORM_SYNC_CURRENT);
    Insist(NormStartReceiver(session, RECEIVER_BUFFER_BYTES), "libnorm cannot start its receiver");
    for (NormEvent event{}; NormGetNextEvent(instance, &event);)
    {
        if (event.type == NORM_RX_OBJECT_COMPLETED && words.fileSize > 0)
        {
            const auto size = static_cast<uint64_t>(NormObjectGetSize(event.object));
            const char* const data = NormDataAccessData(event.object);
            Insist(size == words.fileSize, "the object has another size than the file");
            Insist(std::all_of(data, data + size, std::logical_not()), "the object is corrupt");
            std::cout << "libnorm has the whole object, " << size << " bytes of zeros\n";
            return;
        }
    }
    Insist(false, "libnorm has stopped");
}

} // namespace

int
main(int argc, char* argv[])
{
    const DriverWords words(argc, argv, ATTRIBUTE_COUNT);
    std::random_device random;
    const NormNodeId id = std::uniform_int_distribution<NormNodeId>(1, UINT32_MAX - 1)(random);
    const NormInstanceHandle instance = NormCreateInstance();
    const NormSessionHandle session =
        NormCreateSession(instance, words.group.c_str(), words.port, id);
    Insist(session != NORM_SESSION_INVALID, "libnorm cannot make a session");
    words.isSender ? Serve(words, instance, session) : Gather(words, instance, session);
    NormDestroyInstance(instance);
}
