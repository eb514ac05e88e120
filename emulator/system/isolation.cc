// SPDX-License-Identifier: GPL-2.0-only

#include "isolation.h"

#include "system-calls.h"

#include <csignal>
#include <fstream>
#include <poll.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>

namespace ns3::mcc::emulator
{

namespace
{

constexpr int SIGNALLED = 128; // a shell's way to put a signal into an exit status

[[noreturn]] void
RefuseNamespaces()
{
    throw std::runtime_error(
        std::string("this system does not let you make namespaces (") + std::strerror(errno) +
        "). Run it as root, or allow user namespaces with sysctl: user.max_user_namespaces must be "
        "above 0, kernel.unprivileged_userns_clone 1, and "
        "kernel.apparmor_restrict_unprivileged_userns 0. A container needs --privileged");
}

/** As fork(), into new namespaces. */
pid_t
Clone(unsigned long namespaces)
{
    return static_cast<pid_t>(syscall(SYS_clone, namespaces | SIGCHLD, 0, 0, 0, 0));
}

bool
WriteSetting(pid_t process, const std::string& name, const std::string& value)
{
    std::ofstream file("/proc/" + std::to_string(process) + "/" + name);
    return static_cast<bool>(file << value << std::flush);
}

/** Root keeps its way into everybody's files. Any other user is root inside, with no more rights.
 */
bool
MapUsers(pid_t process)
{
    const auto map = [process](const std::string& name, uint32_t own) {
        return (own == 0 && WriteSetting(process, name, "0 0 4294967295")) ||
               WriteSetting(process, name, "0 " + std::to_string(own) + " 1");
    };
    return WriteSetting(process, "setgroups", "deny") && map("uid_map", geteuid()) &&
           map("gid_map", getegid());
}

/** Reaps any other child meanwhile. */
int
AwaitStatus(pid_t child)
{
    int status = 0;
    while (Checked(wait(&status), "wait for the emulator") != child)
    {
    }
    return WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}

/** If the parent has died already, nobody reads what this process was to @p answer. */
void
DieWithParent(int answer)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (pollfd hangUp{answer, 0, 0}; poll(&hangUp, 1, 0) > 0)
    {
        _exit(1);
    }
}

} // namespace

// When the first process of a PID namespace ends, the kernel kills all the others. That one only
// waits, since it cannot abort or be interrupted as others can.
void
Isolate()
{
    DieWithParent(STDERR_FILENO);
    auto [outside, inside] = OpenSocketPair();
    pid_t first = Clone(CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET);
    const bool hasOwnUsers = first >= 0;
    first = hasOwnUsers ? first : Clone(CLONE_NEWPID | CLONE_NEWNET);
    if (first < 0 || (first > 0 && hasOwnUsers && !MapUsers(first)))
    {
        RefuseNamespaces();
    }
    if (first > 0)
    {
        outside.WriteAll("!");
        const int status = AwaitStatus(first);
        if (status > SIGNALLED)
        {
            std::signal(status - SIGNALLED, SIG_DFL);
            std::raise(status - SIGNALLED);
        }
        _exit(status);
    }
    outside = {};
    DieWithParent(inside.Get());
    if (char word = 0; read(inside.Get(), &word, 1) != 1)
    {
        _exit(1);
    }
    if (const pid_t second = Checked(fork(), "start the emulator"); second > 0)
    {
        _exit(AwaitStatus(second));
    }
    // Where a security module takes the rights away, it lets the namespaces be made all the same.
    if (unshare(CLONE_NEWNET) < 0)
    {
        RefuseNamespaces();
    }
    setsid(); // Linux shares the CPU by session, so this one does not queue behind a build
}

} // namespace ns3::mcc::emulator
