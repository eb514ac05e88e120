// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_NUMBER_TABLE_H
#define MCC_NUMBER_TABLE_H

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace ns3::mcc
{

/**
 * Columns of numbers from 0 up, as people save them: under titles and headings, among comments, and
 * apart by semicolons, tabs, commas or spaces. A fault throws std::invalid_argument with its line.
 */
class NumberTable
{
  public:
    explicit NumberTable(std::string_view text);

    [[noreturn]] void Refuse(size_t row, const std::string& cause) const;
    [[noreturn]] void RefuseHeading(size_t column, const std::string& cause) const;

    /** The last line of words before the numbers, if there is one. */
    std::vector<std::string> headings;
    /** At least one, with at least one row. */
    std::vector<std::vector<double>> columns;

  private:
    void AddRow(const std::vector<std::string_view>& cells, uint32_t line);
    double ReadNumber(std::string_view cell, uint32_t line);

    std::vector<uint32_t> m_lines; //!< of each row
    uint32_t m_headingLine{0};
    /** The first with a number such as 1,234, and whether another shows what its comma means. */
    uint32_t m_ambiguousLine{0};
    bool m_hasDecimalCommas{false};
};

} // namespace ns3::mcc

#endif // MCC_NUMBER_TABLE_H
