// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_LEAN_RANDOM_H
#define MCC_LEAN_RANDOM_H

#include <array>
#include <cstdint>

namespace ns3::mcc
{

/**
 * Draws the very numbers of a UniformRandomVariable, with less time and
 * memory. Both are the generator MRG32k3a of L'Ecuyer, "Good Parameters and Implementations for
 * Combined Multiple Recursive Random Number Generators", but this one works in integers.
 */
class LeanRandom
{
  public:
    /** @p stream is as for SetStream(), and not negative. */
    explicit LeanRandom(int64_t stream);

    /** Uniform between 0 and 1. */
    double Draw()
    {
        auto& [x0, x1, x2, y0, y1, y2] = m_state;
        const auto x =
            static_cast<uint32_t>((uint64_t{1403580} * x1 + 810728 * (X_MODULUS - x0)) % X_MODULUS);
        const auto y =
            static_cast<uint32_t>((uint64_t{527612} * y2 + 1370589 * (Y_MODULUS - y0)) % Y_MODULUS);
        m_state = {x1, x2, x, y1, y2, y};
        const auto difference = static_cast<int64_t>((x > y ? 0 : X_MODULUS) + x - y);
        const double share = static_cast<double>(difference) * (1.0 / (X_MODULUS + 1));
        return m_isAntithetic ? 1 - share : share;
    }

  private:
    static constexpr uint64_t X_MODULUS = 4294967087;
    static constexpr uint64_t Y_MODULUS = 4294944443;

    std::array<uint32_t, 6> m_state{};
    bool m_isAntithetic;
};

} // namespace ns3::mcc

#endif // MCC_LEAN_RANDOM_H
