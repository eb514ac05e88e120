-- SPDX-License-Identifier: GPL-2.0-only
-- Decodes mcc's own headers: wireshark -X lua_script:mcc.lua FILE

local mcc = Proto("ns3mcc", "Multicast congestion control") -- "mcc" is taken
local f = mcc.fields
f.kind = ProtoField.string("ns3mcc.kind", "Kind")
f.starts_bunch = ProtoField.bool("ns3mcc.starts_bunch", "Starts a bunch", 16, nil, 0x1000)
f.channel = ProtoField.uint16("ns3mcc.channel", "Channel", base.DEC, nil, 0x0fff)
f.object = ProtoField.uint32("ns3mcc.object", "Object", base.HEX)
f.connection = ProtoField.uint24("ns3mcc.connection", "Connection")
f.sequence = ProtoField.uint64("ns3mcc.sequence", "Sequence number")
f.sent_at = ProtoField.uint64("ns3mcc.sent_at", "Sent at (ns)")
f.sender = ProtoField.ipv4("ns3mcc.sender", "Sender")
f.base_group = ProtoField.ipv4("ns3mcc.base_group", "Group of the base layer")
f.packet_size = ProtoField.uint16("ns3mcc.packet_size", "Packet size")
f.bunch_length = ProtoField.uint16("ns3mcc.bunch_length", "Bunch length")
f.interval = ProtoField.uint64("ns3mcc.interval", "Adaptation interval (ns)")
f.layers = ProtoField.uint16("ns3mcc.layers", "Layers")
f.receiver = ProtoField.ipv4("ns3mcc.receiver", "Receiver")
f.application = ProtoField.uint32("ns3mcc.application", "Its application")
f.greatest_rtt = ProtoField.uint32("ns3mcc.greatest_rtt", "Greatest RTT (us)")
f.identifier = ProtoField.uint32("ns3mcc.identifier", "Receiver's identifier", base.HEX)
f.rest = ProtoField.bytes("ns3mcc.rest", "The protocol's own fields, and padding")

-- Each kind lists its fields as name, offset and length.
local counted = { { "sequence", 2, 8 } }
local connected = { { "connection", 2, 3 }, { "sequence", 5, 5 } }
local layered = {
    "layered data",
    { { "starts_bunch", 0, 2 }, { "channel", 0, 2 }, { "object", 2, 4 }, { "sequence", 6, 4 }, { "sent_at", 10, 8 } },
}
local by_first_word = {
    [0x4342] = { "CBR", counted },
    [0x5449] = { "TCP invitation", connected },
    [0x5452] = { "TCP request", connected },
    [0x5446] = { "TCP farewell", connected },
    [0x5443] = { "TCP close", connected },
    [0x5253] = { "Reno segment", connected },
    [0x5241] = { "Reno ACK", connected },
    [0x4c53] = { "Linux segment", connected },
    [0x4c41] = { "Linux ACK", connected },
    [0x5344] = { "single-rate data", { { "sequence", 2, 4 } } },
    [0x5346] = { "single-rate feedback", { { "receiver", 2, 4 }, { "application", 6, 4 } } },
    [0x4d43] = { "MDP-CC repair control", { { "greatest_rtt", 2, 4 } } },
    [0x5341] = {
        "ERA announcement",
        {
            { "sender", 4, 4 }, { "base_group", 8, 4 }, { "packet_size", 14, 2 },
            { "bunch_length", 16, 2 }, { "interval", 26, 8 }, { "layers", 34, 2 },
        },
    },
}
local flexicast = { { "connection", 2, 2 }, { "identifier", 4, 4 }, { "sequence", 12, 4 }, { "sent_at", 20, 8 } }
local flexicast_feedback = { { "identifier", 4, 4 } }
local by_first_byte = {
    [0xf0] = { "Flexicast invitation", flexicast },
    [0xf1] = { "Flexicast group data", flexicast },
    [0xf2] = { "Flexicast opening", flexicast },
    [0xf3] = { "Flexicast admission", flexicast },
    [0xf4] = { "Flexicast unicast data", flexicast },
    [0xf8] = { "Flexicast join", flexicast_feedback },
    [0xf9] = { "Flexicast leave", flexicast_feedback },
    [0xfa] = { "Flexicast ACK", { { "connection", 2, 2 }, { "identifier", 4, 4 }, { "sequence", 8, 4 } } },
}

function mcc.dissector(bytes, packet, tree)
    if bytes:len() < 2 then return 0 end
    local kind = bytes(0, 2):bitfield(0, 3) == 1 and layered or by_first_word[bytes(0, 2):uint()]
        or by_first_byte[bytes(0, 1):uint()]
    if not kind then return 0 end
    local name, fields = kind[1], kind[2]
    local length = fields[#fields][2] + fields[#fields][3]
    if bytes:len() < length then return 0 end

    packet.cols.protocol, packet.cols.info = "MCC", name
    local branch = tree:add(mcc, bytes())
    branch:add(f.kind, name)
    for _, field in ipairs(fields) do
        branch:add(f[field[1]], bytes(field[2], field[3]))
    end
    if bytes:len() > length then branch:add(f.rest, bytes(length)) end
    return bytes:len()
end

DissectorTable.get("udp.port"):add("50000-54094", mcc)
