// SPDX-License-Identifier: GPL-2.0-only

#include "footprint.h"

#include <algorithm>
#include <vector>

namespace ns3::mcc
{

namespace
{

struct NotedLines
{
    intptr_t first;
    intptr_t last;
};

std::vector<NotedLines> g_notes;

intptr_t
FindLine(const void* address, size_t offset = 0)
{
    return static_cast<intptr_t>((reinterpret_cast<uintptr_t>(address) + offset) / CACHE_LINE);
}

} // namespace

void
Footprint::Add(const void* begin, size_t bytes)
{
    const NotedLines note{FindLine(begin), FindLine(begin, bytes - 1)};
    const auto holdsIt = [note](const NotedLines& other) {
        return other.first <= note.first && note.last <= other.last;
    };
    if (bytes > 0 && std::none_of(g_notes.begin(), g_notes.end(), holdsIt))
    {
        g_notes.push_back(note);
    }
}

void
Footprint::KeepNotes()
{
    m_count = 0;
    for (const auto& [first, last] : g_notes)
    {
        for (intptr_t line = first; line <= last && m_count < m_lines.size(); ++line)
        {
            m_lines[m_count++] = static_cast<int32_t>(line - FindLine(this));
        }
    }
    g_notes.clear();
}

} // namespace ns3::mcc
