// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_CHILD_PROCESS_H
#define MCC_CHILD_PROCESS_H

#include "system-calls.h"

#include <map>
#include <optional>

namespace ns3::mcc::emulator
{

using Words = std::vector<std::string>;

/** The path of one of the programs that are built beside this one. */
std::string FindSibling(const std::string& name);

/** A program that was started, without a shell, as a session of its own. */
class ChildProcess
{
  public:
    /**
     * @param descriptors ours, by the numbers that it has for them. Without any, its input is empty
     * @param folder its working directory, if not ours
     */
    explicit ChildProcess(const Words& words,
                          const std::map<int, int>& descriptors = {},
                          const std::string& folder = "");

    /** To all its processes, unless it has been found to have ended. */
    void Signal(int number) const;
    /** Nothing while it runs. Then its exit status, or minus the signal that ended it. */
    std::optional<int> Poll();
    int Await();

    static std::string DescribeEnd(int status);

  private:
    std::optional<int> Reap(int options);

    pid_t m_id{0};
    std::optional<int> m_status;
};

} // namespace ns3::mcc::emulator

#endif // MCC_CHILD_PROCESS_H
