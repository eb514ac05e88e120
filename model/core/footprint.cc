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

constexpr size_t LINES_A_NOTE = 4;

std::vector<NotedLines> g_notes;
const Footprint* g_fetching = nullptr;
size_t g_fetched = 0;

intptr_t
FindLine(const void* address, size_t offset = 0)
{
    return static_cast<intptr_t>((reinterpret_cast<uintptr_t>(address) + offset) / CACHE_LINE);
}

void
AddNote(const NotedLines& note)
{
    const auto holdsIt = [note](const NotedLines& other) {
        return other.first <= note.first && note.last <= other.last;
    };
    if (std::none_of(g_notes.begin(), g_notes.end(), holdsIt))
    {
        g_notes.push_back(note);
    }
}

} // namespace

void
Footprint::Fetch() const
{
    Prefetch(m_expected, EXPECTED_BYTES);
    g_fetching = this;
    g_fetched = 0;
    s_isBusy = true;
}

void
Footprint::StopFetching()
{
    g_fetching = nullptr;
}

void
Footprint::Serve(const void* begin, size_t bytes)
{
    static_assert(std::tuple_size_v<decltype(m_lines)> % LINES_A_NOTE == 0);
    if (g_fetching != nullptr && g_fetched < g_fetching->m_count)
    {
        for (size_t i = 0; i < LINES_A_NOTE; ++i)
        {
            Prefetch(reinterpret_cast<const char*>(g_fetching) +
                     g_fetching->m_lines[g_fetched + i] * CACHE_LINE);
        }
        g_fetched += LINES_A_NOTE;
    }
    else
    {
        s_isBusy = s_isTaking;
    }
    if (s_isTaking && bytes > 0)
    {
        AddNote({FindLine(begin), FindLine(begin, bytes - 1)});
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
