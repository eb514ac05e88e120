// SPDX-License-Identifier: GPL-2.0-only

#include "number-table.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

namespace ns3::mcc
{

namespace
{

constexpr std::string_view BYTE_ORDER_MARK = "\xef\xbb\xbf";
constexpr size_t LONGEST_QUOTE = 40;

[[noreturn]] void
RefuseLine(uint32_t line, const std::string& cause)
{
    throw std::invalid_argument("line " + std::to_string(line) + ": " + cause);
}

std::string
Quote(std::string_view text)
{
    return '"' + std::string(text.substr(0, LONGEST_QUOTE)) + '"';
}

std::string_view
Trim(std::string_view text, std::string_view blanks)
{
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/** Removes what it returns from @p text, with the mark. */
std::string_view
TakeUntil(std::string_view& text, char mark)
{
    const std::string_view part = text.substr(0, text.find(mark));
    text.remove_prefix(std::min(part.size() + 1, text.size()));
    return part;
}

/** Without empty cells at the end. */
void
Split(std::string_view line, std::vector<std::string_view>& cells)
{
    line = Trim(line.substr(0, line.find('#')), " \t\r");
    const auto has = [line](char mark) { return line.find(mark) != std::string_view::npos; };
    const char mark = has(';') ? ';' : has('\t') ? '\t' : has(',') ? ',' : ' ';
    cells.clear();
    while (!line.empty())
    {
        cells.push_back(Trim(TakeUntil(line, mark), " \"'"));
        line = Trim(line, " \t");
    }
    while (!cells.empty() && cells.back().empty())
    {
        cells.pop_back();
    }
}

bool
BeginsLikeNumber(std::string_view cell)
{
    cell = Trim(cell, "+-.");
    return !cell.empty() && cell.front() >= '0' && cell.front() <= '9';
}

} // namespace

NumberTable::NumberTable(std::string_view text)
{
    text.remove_prefix(text.rfind(BYTE_ORDER_MARK, 0) == 0 ? BYTE_ORDER_MARK.size() : 0);
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    std::vector<std::string_view> cells;
    for (uint32_t line = 1; !text.empty(); ++line)
    {
        Split(TakeUntil(text, lineEnd), cells);
        if (cells.empty())
        {
            continue;
        }
        if (columns.empty() && !BeginsLikeNumber(cells.front()))
        {
            headings.assign(cells.begin(), cells.end());
            m_headingLine = line;
            continue;
        }
        AddRow(cells, line);
    }
    if (columns.empty())
    {
        throw std::invalid_argument("is empty, or has no line that begins with a number");
    }
    if (m_ambiguousLine > 0 && !m_hasDecimalCommas)
    {
        RefuseLine(m_ambiguousLine,
                   "the comma may mark decimals or thousands; write a point, or neither");
    }
}

void
NumberTable::Refuse(size_t row, const std::string& cause) const
{
    RefuseLine(m_lines.at(row), cause);
}

void
NumberTable::RefuseHeading(size_t column, const std::string& cause) const
{
    RefuseLine(m_headingLine, "the heading " + Quote(headings.at(column)) + ' ' + cause);
}

void
NumberTable::AddRow(const std::vector<std::string_view>& cells, uint32_t line)
{
    if (columns.empty())
    {
        // A first row with a damaged time must not pass for headings.
        if (headings.size() == cells.size() &&
            headings.back().find_first_not_of("0123456789.,") == std::string::npos)
        {
            RefuseLine(m_headingLine, Quote(headings.front()) + " is not a number");
        }
        columns.resize(cells.size());
    }
    for (size_t column = 0; column < std::min(cells.size(), columns.size()); ++column)
    {
        columns[column].push_back(ReadNumber(cells[column], line));
    }
    if (cells.size() != columns.size())
    {
        RefuseLine(line,
                   "has another number of values than line " + std::to_string(m_lines.front()) +
                       ": " + std::to_string(cells.size()) + " instead of " +
                       std::to_string(columns.size()));
    }
    m_lines.push_back(line);
}

double
NumberTable::ReadNumber(std::string_view cell, uint32_t line)
{
    std::string text(cell);
    if (const size_t comma = text.find(','); comma != std::string::npos)
    {
        const bool mayBeThousands = comma <= 3 && text.size() == comma + 4 && text.front() != '0';
        m_hasDecimalCommas |= !mayBeThousands;
        m_ambiguousLine = mayBeThousands && m_ambiguousLine == 0 ? line : m_ambiguousLine;
        text[comma] = '.';
    }
    char* end = nullptr;
    const double number = std::strtod(text.c_str(), &end);
    if (text.empty() || end != text.data() + text.size() || !std::isfinite(number))
    {
        RefuseLine(line, Quote(cell) + " is not a number");
    }
    if (number < 0)
    {
        RefuseLine(line, Quote(cell) + " is negative");
    }
    return number;
}

} // namespace ns3::mcc
