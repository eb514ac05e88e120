"""The one table of metrics. Result files, figures, verdicts and their page follow from it."""

import numpy as np

from mcc.analysis import formulas
from mcc.analysis.arrays import ratio
from mcc.analysis.content_metrics import CONTENT_METRICS
from mcc.analysis.convergence import convergence
from mcc.analysis.measures import JAIN, LEVEL, LOSS, SHARE, TIME, Aggregation, Metric, Series
from mcc.vocabulary import CONTROLLED, MULTICAST, SINGLE_RATE, Kind

METRICS = {
    "throughput_kbps": Metric(
        "Throughput",
        "kb/s",
        "The rate at which data reaches the receiver, averaged over the whole window. Packets "
        "count with their headers, and duplicates do not count. For `all` it is the sum over the "
        "flows, in which each connection of a TCP flow counts.",
        lambda run: run.counts.throughput(run.periods),
        of_all=formulas.total_throughput,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
    ),
    "loss_ratio": Metric(
        "Loss ratio",
        "",
        "The share of the receiver's packets that the network dropped: dropped / (dropped + "
        "delivered). A drop counts if the receiver had joined the packet's group at the time, "
        "whether or not the protocol notices it. The handshakes of web transfers do not count. For "
        "`all`, the packets of all flows are counted together.",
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
        "The number of layers that the receiver has joined, averaged over the whole window. The "
        "base layer alone is level 1.",
        lambda run: run.counts.if_told(run.counts.receivers.mean_level(run.periods), run.periods),
        kinds=frozenset([Kind.LAYERED]),
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        tolerance=LEVEL,
    ),
    "convergence_s": Metric(
        "Convergence",
        "s",
        "How long the rate takes to first come within 10% of its settled value, counted from when "
        "the receiver is first present in the window. The rate is that of the joined layers, or "
        "for a single-rate protocol the sender's. The settled value is its median over the second "
        "half of the receiver's time present. The metric is undefined if the window holds more "
        "than one visit, or the moment at which the receiver leaves with its file, or if its "
        "`multicast_share` is under 0.9. "
        "It is also undefined if too little arrives in that second half: either "
        "under a tenth of the settled value, or both under 2 packets a second and under a tenth of "
        "what is free on the path. The flow's value is the mean over its receivers, and is "
        "undefined if any of them has several visits, leaves with its file or is off the group.",
        lambda run: convergence(run.counts),
        formulas.flows_convergence,
        kinds=MULTICAST,
        has_percentiles=True,
        tolerance=TIME,
    ),
    "efficiency": Metric(
        "Efficiency",
        "",
        "The throughput divided by the capacity that is free on the receiver's path. That is the "
        "rate of the path's tightest link, less the CBR traffic on it. The metric is above 1 if "
        "the flow displaces CBR traffic, and undefined if CBR takes over 95% of the link. A link "
        "that is down has no capacity, and the path is the one in use at each moment. For "
        "`all` it is the sum over the flows and TCP connections, which may exceed 1 if they have "
        "different bottlenecks.",
        lambda run: ratio(
            run.of_receivers("throughput_kbps"),
            run.counts.free_kbps(run.counts.rows_in(run.periods), run.periods),
        ),
        of_all=formulas.total_efficiency,
        kinds=CONTROLLED,
        has_percentiles=True,
        tolerance=SHARE,
    ),
    "presence": Metric(
        "Presence",
        "",
        "The share of the window during which the receiver is present, that is, takes part in its "
        "flow.",
        lambda run: run.counts.presence(run.periods),
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        ceiling=1,
    ),
    "present_kbps": Metric(
        "While present",
        "kb/s",
        "The throughput, averaged over only the time in which the receiver is present.",
        lambda run: run.counts.present_kbps(run.periods),
        Aggregation.WEIGHED,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
    ),
    "present_efficiency": Metric(
        "Efficiency while present",
        "",
        "The efficiency during only the time in which the receiver is present.",
        lambda run: ratio(run.of_receivers("present_kbps"), run.counts.free_while_present),
        Aggregation.WEIGHED,
        kinds=CONTROLLED,
        has_percentiles=True,
        tolerance=SHARE,
    ),
    "tcp_ratio": Metric(
        "TCP ratio F",
        "",
        "The receiver's throughput divided by that of TCP. This ratio is called F: at 1 the two "
        "share equally, and above 1 the receiver's flow takes more. TCP's throughput is the mean "
        "of the TCP connections that share a link with the receiver's path, or of all if none "
        "does. Web flows and videos over TCP are left out. "
        "The flow's value is the largest F among its receivers, "
        "leaving out those that are present for less than half as long as the one that stays "
        "longest. A TCP flow has an F too, against the other TCP flows but not its own "
        "copies, if it has several receivers or if the run has no multicast session.",
        lambda run: run.rivals.tcp_ratio(),
        Aggregation.LARGEST,
        kinds=CONTROLLED,
        has_percentiles=True,
    ),
    "jain_index": Metric(
        "Jain index",
        "",
        "Jain's fairness index of the flows' `present_kbps`, over the time in which they all run. "
        "It is 1 if all get the same, and 1/n if one of n flows takes everything. Web flows and "
        "videos over TCP are left out, and so "
        "is a flow that is absent for the whole window. If the latter leaves only "
        "one of several flows, the index is undefined.",
        of_flows=None,
        of_all=formulas.jain_index,
        kinds=CONTROLLED,
        tolerance=JAIN,
        ceiling=1,
    ),
    "min_max_ratio": Metric(
        "Min/max ratio",
        "",
        "The lowest of the flows' rates divided by the highest. The rates are those that "
        "`jain_index` uses.",
        of_flows=None,
        of_all=formulas.min_max_ratio,
        kinds=CONTROLLED,
        tolerance=SHARE,
        ceiling=1,
    ),
    "receiver_fairness": Metric(
        "Receiver fairness",
        "",
        "Jain's fairness index of the `present_efficiency` of one flow's receivers. It is 1 if "
        "each gets the same share of what its own path could carry. It needs at least two "
        "receivers, and a web flow or a video over TCP has none.",
        of_flows=formulas.receiver_fairness,
        kinds=CONTROLLED,
        tolerance=JAIN,
        ceiling=1,
    ),
    "rate_cov": Metric(
        "Rate variation (CoV)",
        "",
        "How much the throughput varies from second to second: its standard deviation divided by "
        "its mean, over the whole seconds in which the receiver is present. A smooth rate has a "
        "low value.",
        formulas.rate_variation,
        has_percentiles=True,
    ),
    "delay_ms": Metric(
        "One-way delay",
        "ms",
        "The mean one-way delay of the data packets delivered.",
        lambda run: 1000 * ratio(run.count("delay_seconds"), run.count("received_packets")),
        has_percentiles=True,
        series=Series.FLOW,
    ),
    "delay_p95_ms": Metric(
        "95th percentile of delay",
        "ms",
        "The 95th percentile of the one-way delay of those packets, accurate to 1%.",
        lambda run: 1000 * run.counts.receivers.metric("delay_p95_seconds", run.periods),
        has_percentiles=True,
    ),
    "transfer_s": Metric(
        "Transfer time",
        "s",
        "The mean time of the web transfers that end in the window, from the start of the "
        "handshake until the sender has the last ACK. A transfer that fits the first window takes "
        "two round trips. That window has 10 packets, or 2 in ns-2's Reno. "
        "Transfers that never end are not in the mean, so "
        "[a warning](results.md#warnings) tells if there are many. The flow's value is the mean "
        "over all its transfers.",
        formulas.transfer_time,
        formulas.flows_transfer_time,
        kinds=frozenset([Kind.TCP]),
        has_percentiles=True,
        series=Series.FLOW,
    ),
    **CONTENT_METRICS,
    "sender_kbps": Metric(
        "Sender's total",
        "kb/s",
        "The rate at which the flow's sender puts packets on its own links, averaged over the "
        "whole window. Retransmissions and the sender's control packets count, but not what its "
        "own queue drops. For `all` it is the sum over the flows.",
        of_flows=lambda run: formulas.carried(run, "own_link_bytes"),
        of_all=lambda run: formulas.add_flows(run, run.of_flows("sender_kbps")),
        series=Series.FLOW,
    ),
    "network_kbps": Metric(
        "Network's total",
        "kb/s",
        "The rate of those same packets, summed over all the links that they enter. Feedback, "
        "IGMP and PIM do not count. For `all` it is the sum over the flows.",
        of_flows=lambda run: formulas.carried(run, "all_link_bytes"),
        of_all=lambda run: formulas.add_flows(run, run.of_flows("network_kbps")),
        series=Series.FLOW,
    ),
    "feedback_kbps": Metric(
        "Feedback",
        "kb/s",
        "The rate of what the receiver sends back to the sender, such as reports and ACKs, while "
        "it is present. For `all` it is the sum over all receivers, averaged over the whole "
        "window.",
        lambda run: run.counts.kbps_while_present("member_feedback_bytes"),
        Aggregation.WEIGHED,
        lambda run: run.periods.kbps(formulas.add_receivers(run, run.count("feedback_bytes"))),
        kinds=CONTROLLED,
        has_percentiles=True,
    ),
    "feedback_ratio": Metric(
        "Feedback over one TCP flow's",
        "",
        "The feedback of all the session's receivers together, divided by the feedback of one TCP "
        "flow. Each is averaged over the time in which its flow runs. TCP's is the mean of the "
        "flows that `tcp_ratio` uses. If those differ between the receivers' paths, the largest "
        "ratio counts.",
        of_flows=formulas.feedback_ratio,
        kinds=SINGLE_RATE,
    ),
    "control_kbps": Metric(
        "IGMP and PIM",
        "kb/s",
        "The rate of the IGMP and PIM messages about the flow's groups, which carry its joins and "
        "leaves. It is summed over all links, and averaged over the whole window. For `all` it "
        "counts every IGMP and PIM message.",
        of_flows=lambda run: run.periods.kbps(
            run.counts.senders.count("control_bytes", run.periods)
        ),
        of_all=lambda run: run.periods.kbps(run.counts.network.count("control_bytes", run.periods)),
        kinds=MULTICAST,
    ),
    "packets": Metric(
        "Packets",
        "",
        "The number of data packets delivered, without duplicates.",
        lambda run: run.count("received_packets"),
    ),
    "srtt_s": Metric(
        "RTT estimate",
        "s",
        "The mean of the protocol's own estimates of the round-trip time. It is undefined if no "
        "packet arrives.",
        formulas.rtt_estimate,
        series=Series.FLOW,
    ),
    "pair_estimate_kbps": Metric(
        "Pair estimate",
        "kb/s",
        "The mean of the protocol's own estimates of the bandwidth, such as those from packet "
        "pairs. It is undefined if no packet arrives.",
        lambda run: formulas.estimate(run, "bandwidth_sum", "bandwidth_samples") / 1000,
        series=Series.FLOW,
    ),
    "loss_estimate": Metric(
        "Loss estimate",
        "",
        "The mean of the receiver's own estimates of its loss event rate. Each estimate that the "
        "protocol reports counts once, and it may report one for every packet. It is undefined if "
        "no packet arrives.",
        lambda run: formulas.estimate(run, "loss_estimate_sum", "loss_estimate_samples"),
        kinds=MULTICAST,
        series=Series.FEW_RECEIVERS,
        tolerance=LOSS,
        ceiling=1,
    ),
    "representative": Metric(
        "Time as a representative",
        "",
        "The share of its time present in which the receiver represents its group, for instance as "
        "the receiver that limits the sender's rate. It has that role from when a packet tells it "
        "so. The metric is undefined in a run in which no receiver of the flow ever has the role.",
        formulas.representative,
        Aggregation.WEIGHED,
        kinds=SINGLE_RATE,
        series=Series.WHOLE_SAMPLE,  # since few have the role at a time
        ceiling=1,
    ),
    "catch_up_s": Metric(
        "Time to catch up with TCP",
        "s",
        "How long the receiver takes to draw level with TCP, counted from the second in which the "
        "two first run together. It has caught up once TCP's mean throughput since then stays "
        "under 1.19 times its own. That must last until the end of the window. The window's start "
        "plays no part, so the value may exceed the window's length. It is undefined if the "
        "receiver has not caught up by then.",
        lambda run: run.rivals.catch_up(),
        kinds=SINGLE_RATE,
        tolerance=TIME,
    ),
    "total_feedback_kbps": Metric(
        "All feedback",
        "kb/s",
        "The rate of what all the flow's receivers together send to the sender. It is given only "
        "if the scenario has a single-rate session, and only for a flow whose receivers are all in "
        "[the sample](results.md#time-series).",
        of_flows=formulas.total_feedback,
        kinds=CONTROLLED,
        has_windows=False,
        series=Series.FLOW,
    ),
    "running_kbps": Metric(
        "Running mean",
        "kb/s",
        "The mean throughput from time 0 until the end of this second.",
        lambda run: np.cumsum(run.of_receivers("throughput_kbps"), axis=1) / run.periods.ends,
        has_windows=False,
        series=Series.FLOW,
    ),
    "running_tcp_ratio": Metric(
        "F of running means",
        "",
        "`tcp_ratio` over all the seconds so far in which the receiver and TCP ran together.",
        lambda run: run.rivals.running_ratio(),
        Aggregation.LARGEST,
        kinds=CONTROLLED,
        has_windows=False,
        series=Series.FLOW,
    ),
    "fair_share_kbps": Metric(
        "Equal share",
        "kb/s",
        "What the flow would get if all shared equally: the capacity that CBR leaves free on the "
        "path's tightest link, divided by the number of sessions and TCP connections that cross "
        "it. Web flows and videos over TCP are left out. "
        "A single-rate flow has the smallest of its receivers' shares while all are on its group, "
        "and any other flow their mean. Figures draw it as a dotted line.",
        formulas.fair_share,
        formulas.flows_fair_share,
        kinds=CONTROLLED,
        has_windows=False,
        series=Series.FEW_RECEIVERS,
    ),
}
