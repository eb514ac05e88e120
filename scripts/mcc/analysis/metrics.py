"""The one table of metrics. Result files, figures, verdicts and their page follow from it."""

import numpy as np

from mcc.analysis import formulas
from mcc.analysis.arrays import ratio
from mcc.analysis.convergence import convergence
from mcc.analysis.measures import Aggregation, Metric, Series, Tolerance
from mcc.vocabulary import CONTROLLED, MULTICAST, SINGLE_RATE, Kind

# docs/reference/results.md gives the reason for each.
LOSS = Tolerance(absolute=0.005, share=0.2)
SHARE = Tolerance(absolute=0.05)
JAIN = Tolerance(absolute=0.005, share=0.2, origin=1)
LEVEL = Tolerance(absolute=0.5)
TIME = Tolerance(absolute=0.5, share=0.2)

METRICS = {
    "throughput_kbps": Metric(
        "Throughput",
        "kb/s",
        "The wire bits of the data delivered, without duplicates, over the whole window's length. "
        "In `all` it is the sum over the flows.",
        lambda run: run.counts.throughput(run.periods),
        of_all=formulas.total_throughput,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
    ),
    "loss_ratio": Metric(
        "Loss ratio",
        "",
        "The packets that the network dropped on the way while the receiver had joined their "
        "group, over those and the delivered ones. It does not depend on what the protocol "
        "notices. In `all` the flows' packets are pooled.",
        formulas.loss_ratio,
        of_all=formulas.pooled_loss,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        tolerance=LOSS,
        ceiling=1,
    ),
    "level": Metric(
        "Level",
        "layers",
        "The layers held, averaged over the whole window. The base layer counts as 1.",
        lambda run: run.counts.receivers.mean_level(run.periods),
        kinds=frozenset([Kind.LAYERED]),
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        tolerance=LEVEL,
    ),
    "convergence_s": Metric(
        "Convergence",
        "s",
        "The time from when the receiver is first present in the window, until the subscribed or "
        "sent rate first comes within 10% of its median over the second half of the time present. "
        "It is undefined if what arrives in that half is [next to nothing](results.md#warnings) "
        "or less than a tenth of the median, and if the window holds more than one visit. "
        "The flow's row is the mean, and is undefined if any receiver has several visits.",
        lambda run: convergence(run.counts),
        formulas.flows_convergence,
        kinds=MULTICAST,
        has_percentiles=True,
        tolerance=TIME,
    ),
    "efficiency": Metric(
        "Efficiency",
        "",
        "Throughput over what CBR leaves free on the path's tightest link. It is undefined if CBR "
        "takes over 95% of that link, and above 1 if the flow takes from CBR. In `all` it is the "
        "sum over the flows, which may exceed 1 if they have different bottlenecks.",
        lambda run: ratio(
            run.of_receivers("throughput_kbps"),
            run.counts.capacity.tightest_kbps(run.counts.paths, run.periods),
        ),
        of_all=lambda run: formulas.add_flows(run, run.of_flows("efficiency")),
        kinds=CONTROLLED,
        has_percentiles=True,
        tolerance=SHARE,
    ),
    "presence": Metric(
        "Presence",
        "",
        "The share of the window in which the receiver is present.",
        lambda run: run.counts.presence(run.periods),
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        ceiling=1,
    ),
    "present_kbps": Metric(
        "While present",
        "kb/s",
        "Throughput over the time in which the receiver is present.",
        lambda run: run.counts.present_kbps(run.periods),
        Aggregation.WEIGHED,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
    ),
    "present_efficiency": Metric(
        "Efficiency while present",
        "",
        "Efficiency over the time in which the receiver is present.",
        lambda run: ratio(run.of_receivers("present_kbps"), run.counts.free_while_present),
        Aggregation.WEIGHED,
        kinds=CONTROLLED,
        has_percentiles=True,
        tolerance=SHARE,
    ),
    "tcp_ratio": Metric(
        "TCP ratio F",
        "",
        "The ratio F of a receiver's throughput to the mean of the TCP flows that share a link "
        "with its path, or of all TCP flows if none does. The flow's row holds the largest F among "
        "the receivers that stay at least half as long as the one that stays longest.",
        lambda run: run.rivals.tcp_ratio(),
        Aggregation.LARGEST,
        kinds=MULTICAST,
        has_percentiles=True,
    ),
    "jain_index": Metric(
        "Jain index",
        "",
        "Jain's index over the flows' `present_kbps`, while they all run. A flow that is absent "
        "for the whole window is left out, and if that leaves just one of several there is no row.",
        of_flows=None,
        of_all=formulas.jain_index,
        kinds=CONTROLLED,
        tolerance=JAIN,
        ceiling=1,
    ),
    "min_max_ratio": Metric(
        "Min/max ratio",
        "",
        "The least of those rates over the greatest.",
        of_flows=None,
        of_all=formulas.min_max_ratio,
        kinds=CONTROLLED,
        tolerance=SHARE,
        ceiling=1,
    ),
    "receiver_fairness": Metric(
        "Receiver fairness",
        "",
        "Jain's index over the `present_efficiency` of a flow's receivers: 1 if each gets the "
        "same share of its own path. It needs two receivers.",
        of_flows=formulas.receiver_fairness,
        kinds=MULTICAST,
        tolerance=JAIN,
        ceiling=1,
    ),
    "rate_cov": Metric(
        "Rate variation (CoV)",
        "",
        "The standard deviation over the mean of the throughput in each whole second of the "
        "receiver's visits.",
        formulas.rate_variation,
        has_percentiles=True,
    ),
    "delay_ms": Metric(
        "One-way delay",
        "ms",
        "The mean one-way delay of the data delivered.",
        lambda run: 1000 * ratio(run.count("delay_seconds"), run.count("received_packets")),
        has_percentiles=True,
        series=Series.FLOW,
    ),
    "delay_p95_ms": Metric(
        "95th percentile of delay",
        "ms",
        "The 95th percentile of one-way delay, to within 1%.",
        lambda run: 1000 * run.counts.receivers.metric("delay_p95_seconds", run.periods),
        has_percentiles=True,
    ),
    "feedback_kbps": Metric(
        "Feedback",
        "kb/s",
        "What a receiver sends to the sender while it is present. In `all` it is the sum over all "
        "receivers, over the whole window.",
        lambda run: run.counts.kbps_while_present("member_feedback_bytes"),
        Aggregation.WEIGHED,
        lambda run: run.periods.kbps(formulas.add_receivers(run, run.count("feedback_bytes"))),
        kinds=CONTROLLED,
        has_percentiles=True,
    ),
    "feedback_ratio": Metric(
        "Feedback over one TCP flow's",
        "",
        "What all of a session's receivers send, over the mean of the TCP flows that F takes, "
        "each for the time that it runs. It is taken on the path where it is largest.",
        of_flows=formulas.feedback_ratio,
        kinds=SINGLE_RATE,
    ),
    "control_kbps": Metric(
        "IGMP and PIM",
        "kb/s",
        "What IGMP and PIM send about a flow's groups on all links, over the whole window. In "
        "`all` it is everything that they send.",
        of_flows=lambda run: run.periods.kbps(
            run.counts.senders.count("control_bytes", run.periods)
        ),
        of_all=lambda run: run.periods.kbps(run.counts.network.count("control_bytes", run.periods)),
        kinds=MULTICAST,
    ),
    "packets": Metric(
        "Packets",
        "",
        "The data packets delivered, without duplicates.",
        lambda run: run.count("received_packets"),
    ),
    "srtt_s": Metric(
        "RTT estimate",
        "s",
        "The mean of the protocol's own estimates of the RTT. It is undefined if no packet "
        "arrives.",
        formulas.rtt_estimate,
        series=Series.FLOW,
    ),
    "pair_estimate_kbps": Metric(
        "Pair estimate",
        "kb/s",
        "The same for its estimates of the bandwidth.",
        lambda run: formulas.estimate(run, "bandwidth_sum", "bandwidth_samples") / 1000,
        series=Series.FLOW,
    ),
    "loss_estimate": Metric(
        "Loss estimate",
        "",
        "The same for a receiver's loss event rate, over the times that it traces one, which may "
        "be at each packet.",
        lambda run: formulas.estimate(run, "loss_estimate_sum", "loss_estimate_samples"),
        kinds=MULTICAST,
        series=Series.FEW_RECEIVERS,
        tolerance=LOSS,
        ceiling=1,
    ),
    "representative": Metric(
        "Time as a representative",
        "",
        "The share of its time present in which packets have told a receiver that it speaks for "
        "its group, for instance as the receiver that limits the rate. It is undefined in a "
        "run in which none ever does.",
        formulas.representative,
        Aggregation.WEIGHED,
        kinds=SINGLE_RATE,
        series=Series.WHOLE_SAMPLE,  # since few have the role at a time
        ceiling=1,
    ),
    "catch_up_s": Metric(
        "Time to catch up with TCP",
        "s",
        "The time from the second in which the receiver and TCP first run together, until TCP's "
        "running mean stays under 1.19 times the receiver's. A window sets only the time up to "
        "which this must hold, so the value may exceed its length. A receiver that has not caught "
        "up by then has no row.",
        lambda run: run.rivals.catch_up(),
        kinds=SINGLE_RATE,
        tolerance=TIME,
    ),
    "total_feedback_kbps": Metric(
        "All feedback",
        "kb/s",
        "What all of a flow's receivers send. It is given only in scenarios with a single-rate "
        "session, and for flows whose receivers are all sampled.",
        of_flows=formulas.total_feedback,
        kinds=CONTROLLED,
        has_windows=False,
        series=Series.FLOW,
    ),
    "running_kbps": Metric(
        "Running mean",
        "kb/s",
        "The mean throughput since time 0.",
        lambda run: np.cumsum(run.of_receivers("throughput_kbps"), axis=1) / run.periods.ends,
        has_windows=False,
        series=Series.FLOW,
    ),
    "running_tcp_ratio": Metric(
        "F of running means",
        "",
        "F over all the seconds so far in which the receiver and TCP ran together.",
        lambda run: run.rivals.running_ratio(),
        Aggregation.LARGEST,
        kinds=MULTICAST,
        has_windows=False,
        series=Series.FLOW,
    ),
    "fair_share_kbps": Metric(
        "Equal share",
        "kb/s",
        "What CBR leaves free on the path's tightest link, over the flows that cross it. A "
        "layered flow has the mean of its receivers' shares, and a single-rate flow the least. "
        "Figures draw it dotted.",
        formulas.fair_share,
        formulas.flows_fair_share,
        kinds=CONTROLLED,
        has_windows=False,
        series=Series.FEW_RECEIVERS,
    ),
}
