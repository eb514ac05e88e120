// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ANSWER_STREAM_H
#define MCC_ANSWER_STREAM_H

#include <cstdio>
#include <ostream>

namespace ns3::mcc::simulator
{

/** Writes to an open C file. The standard streams cannot, and a plugin may print to those. */
class AnswerStream : private std::streambuf, public std::ostream
{
  public:
    explicit AnswerStream(std::FILE* file)
        : std::ostream(this),
          m_file(file)
    {
    }

  private:
    int overflow(int character) override
    {
        return std::fputc(character, m_file);
    }

    std::streamsize xsputn(const char* text, std::streamsize length) override
    {
        return static_cast<std::streamsize>(std::fwrite(text, 1, length, m_file));
    }

    int sync() override
    {
        return std::fflush(m_file);
    }

    std::FILE* m_file;
};

} // namespace ns3::mcc::simulator

#endif // MCC_ANSWER_STREAM_H
