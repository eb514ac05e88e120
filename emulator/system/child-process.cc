// SPDX-License-Identifier: GPL-2.0-only

#include "child-process.h"

#include <csignal>
#include <fcntl.h>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>

namespace ns3::mcc::emulator
{

std::string
FindSibling(const std::string& name)
{
    return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

ChildProcess::ChildProcess(const Words& words,
                           const std::map<int, int>& descriptors,
                           const std::string& folder)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int last = STDERR_FILENO;
    for (const auto& [theirs, ours] : descriptors)
    {
        posix_spawn_file_actions_adddup2(&actions, ours, theirs);
        last = std::max(last, theirs);
    }
    posix_spawn_file_actions_addclosefrom_np(&actions, last + 1);
    if (!folder.empty())
    {
        posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);

    std::vector<char*> arguments;
    for (const std::string& word : words)
    {
        arguments.push_back(const_cast<char*>(word.c_str()));
    }
    arguments.push_back(nullptr);
    const int error =
        posix_spawnp(&m_id, arguments[0], &actions, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
    {
        throw std::system_error(error, std::generic_category(), "cannot start " + words[0]);
    }
}

void
ChildProcess::Signal(int number) const
{
    if (!m_status)
    {
        kill(-m_id, number);
    }
}

std::optional<int>
ChildProcess::Poll()
{
    return Reap(WNOHANG);
}

int
ChildProcess::Await()
{
    return Reap(0).value();
}

std::optional<int>
ChildProcess::Reap(int options)
{
    if (int status = 0; !m_status && waitpid(m_id, &status, options) == m_id)
    {
        m_status = WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
    }
    return m_status;
}

std::string
ChildProcess::DescribeEnd(int status)
{
    return status < 0 ? std::string("died (") + strsignal(-status) + ")"
                      : "exited with " + std::to_string(status);
}

} // namespace ns3::mcc::emulator
