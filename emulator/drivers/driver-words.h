// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_DRIVER_WORDS_H
#define MCC_DRIVER_WORDS_H

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

/** A driver's command line. programs/end-plan.cc writes it. */
struct DriverWords
{
    DriverWords(int argc, char* argv[], int attributeCount)
    {
        if (argc != 8 + attributeCount)
        {
            std::cerr << "only ./mcc emulate starts this program\n";
            std::exit(2);
        }
        isSender = argv[1] == std::string("sender");
        peer = argv[2];
        group = argv[3];
        port = std::stoi(argv[4]);
        packetSize = std::stoi(argv[5]);
        fileSize = std::stoull(argv[6]);
        isMixed = argv[7] == std::string("mixed");
        attributes.assign(argv + 8, argv + argc);
    }

    bool isSender;
    /** The sender's address, or for a unicast sender its receiver's. */
    std::string peer;
    std::string group;
    uint16_t port;
    int packetSize;    //!< with PPP's 2 bytes
    uint64_t fileSize; //!< 0 for an endless stream
    bool isMixed;      //!< whether some ends of its flow are simulated
    std::vector<std::string> attributes;
};

#endif // MCC_DRIVER_WORDS_H
