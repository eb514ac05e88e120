// SPDX-License-Identifier: GPL-2.0-only

#ifndef MCC_ANSWERS_H
#define MCC_ANSWERS_H

#include "attributes.h"

#include <functional>

namespace ns3::mcc::simulator
{

/** By their names, the verbs that take a run's file and write an answer. */
using RunVerbs = std::map<std::string, std::function<void(Json run, std::ostream& answer)>>;

/**
 * Read a request on standard input, and answer in JSON on standard output. For ./mcc debug, both
 * are files in the folder MCC_DEBUG_FOLDER.
 * @param words a verb, which may also be `describe` or `traces`, and the paths of any plugins
 * @return the exit status
 */
int Answer(const std::vector<std::string>& words, const RunVerbs& verbs);

} // namespace ns3::mcc::simulator

#endif // MCC_ANSWERS_H
