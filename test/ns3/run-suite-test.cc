// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/test.h"

#include <gtest/gtest.h>

namespace
{

TEST(Ns3Suite, Passes)
{
    std::string name = "mcc-test";
    std::string suite = "--suite=mcc";
    std::string verbose = "--verbose";
    std::vector<char*> words{name.data(), suite.data(), verbose.data(), nullptr};
    EXPECT_EQ(ns3::TestRunner::Run(3, words.data()), 0);
}

} // namespace
