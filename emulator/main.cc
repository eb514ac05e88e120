// SPDX-License-Identifier: GPL-2.0-only

// The program behind ./mcc emulate, send and receive: the simulator, with verbs of its own.

#include "answers.h"
#include "emulation.h"
#include "programs/command-protocol.h"
#include "sockets/live-end.h"

using namespace ns3::mcc::emulator;

int
main(int argc, char* argv[])
{
    RegisterCommandProtocol();
    const Words words(argv + 1, argv + argc);
    const auto check = [](Json run, std::ostream& answer) {
        answer << DescribeEmulation(std::move(run)) << '\n';
    };
    const auto emulate = [&words](Json run, std::ostream& answer) {
        Emulate(std::move(run), {words.begin() + 1, words.end()}, answer);
    };
    const auto runEnd = [](Json run, std::ostream&) { RunReportingEnd(std::move(run)); };
    // At once, since the devices' threads are still reading.
    std::_Exit(ns3::mcc::simulator::Answer(
        words,
        {{"check", check}, {"run", emulate}, {"end", runEnd}, {"live", RunLiveEnd}}));
}
