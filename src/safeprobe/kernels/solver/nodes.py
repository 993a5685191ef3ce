"""What the pending numbers still need at each node of a layer, and a hash table that finds a node by its needs.

A need takes four bits, so that nodes are copied, hashed and compared a word at a time. Nearly always one word holds all
of a node's needs. Only two layers are kept: the old one, and the new one that the box in hand leads to. Here a node is
known by its index within its layer.

A link is a number that touches the box in hand. The mines in the box change the needs of its links, and no others.
"""

from typing import NamedTuple

import numpy as np
from numba import types

from ..base.jit import inlined, wide
from ..base.memory import Size, Struct, array

OVERSHOOT = 10  # Limits are tested once a node, and a node has at most nine edges.

_NEED_BITS = 4
_NEED_MASK = (1 << _NEED_BITS) - 1
_NEEDS_A_WORD = 15  # Clear of the sign.
_WORDS_A_NODE = 2  # A layer's words are in proportion to the room for nodes,
_MOST_LAYER_WORDS = 1 << 21  # up to this many.
_FEWEST_BUCKETS = 64
_NO_NODE = -1
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)  # Odd, with bits that look random.


def _layer_words(size: Size) -> int:
    return min(_WORDS_A_NODE * size.nodes, _MOST_LAYER_WORDS)


class Needs(Struct):
    room: int
    node_words: int  # In the latest layer.

    # By link.
    link_word = array(types.int64, 8)  # Where its need lies in a node.
    link_shift = array(types.int64, 8)
    link_added = array(types.int64, 8)  # All its need, if this is its first box; otherwise the nodes hold that.
    link_cells_left = array(types.int64, 8)  # After this box.

    words = array(types.int64, lambda size: 2 * _layer_words(size))  # The layers take the two halves in turn.

    # The new layer's hash table. The nodes in a bucket form a chain.
    bucket_head = array(types.int32, _layer_words)
    bucket_of = array(types.int32, _layer_words)
    next_in_bucket = array(types.int32, _layer_words)


class Layers(NamedTuple):
    """Where the old layer and the new lie in `words`, and what joins them."""

    old_start: int
    old_node_words: int
    new_start: int
    new_node_words: int
    capacity: int  # Of either, in words.
    bucket_mask: int
    links: int


@inlined
def begin_needs(needs: Needs) -> None:
    """The first layer is one node, which needs nothing."""
    needs.node_words = 1
    needs.words[0] = 0


@inlined
def set_link(needs: Needs, link: int, place: int, added: int, cells_left: int) -> None:
    needs.link_word[link] = place // _NEEDS_A_WORD
    needs.link_shift[link] = _NEED_BITS * (place % _NEEDS_A_WORD)
    needs.link_added[link] = added
    needs.link_cells_left[link] = cells_left


@inlined
def begin_layer(needs: Needs, box: int, old_nodes: int, places: int, links: int) -> Layers:
    """Make way for the layer that a box leads to."""
    capacity = min(_WORDS_A_NODE * needs.room, _MOST_LAYER_WORDS)
    buckets = _FEWEST_BUCKETS
    while buckets <= 2 * old_nodes and buckets < capacity:
        buckets *= 2
    old_node_words = needs.node_words
    needs.node_words = (places - 1) // _NEEDS_A_WORD + 1
    return Layers(
        old_start=capacity * (box % 2),
        old_node_words=old_node_words,
        new_start=capacity * ((box + 1) % 2),
        new_node_words=needs.node_words,
        capacity=capacity,
        bucket_mask=buckets - 1,
        links=links,
    )


@inlined
def layer_is_full(layers: Layers, new_nodes: int) -> bool:
    return (new_nodes + OVERSHOOT) * layers.new_node_words > layers.capacity


@inlined
def _old_word(needs: Needs, layers: Layers, node: int, word: int) -> int:
    """The old layer's nodes may have fewer words than the new one's."""
    if word >= layers.old_node_words:
        return 0
    return needs.words[layers.old_start + node * layers.old_node_words + word]


@inlined
def _start_of_new(layers: Layers, node: int) -> int:
    return layers.new_start + node * layers.new_node_words


@inlined
def mines_allowed(needs: Needs, layers: Layers, node: int, box_size: int) -> range:
    """The mines that the box can take from an old node: enough for each link to be met, and too many for none."""
    fewest = 0
    most = box_size
    for link in range(layers.links):
        word = _old_word(needs, layers, node, needs.link_word[link])
        held = (word >> needs.link_shift[link]) & _NEED_MASK
        need = held + needs.link_added[link]
        fewest = max(fewest, need - needs.link_cells_left[link])
        most = min(most, need)
    return range(fewest, most + 1)


@inlined
def write_needs(needs: Needs, layers: Layers, old_node: int, new_node: int, mines: int) -> None:
    """Give a new node the needs of an old one, less the mines that go in the box."""
    start = _start_of_new(layers, new_node)
    for word in range(layers.new_node_words):
        needs.words[start + word] = _old_word(needs, layers, old_node, word)
    for link in range(layers.links):
        change = needs.link_added[link] - mines
        needs.words[start + needs.link_word[link]] += change << needs.link_shift[link]


@inlined
def _bucket_for(needs: Needs, layers: Layers, node: int) -> int:
    """One multiplication a word. With `streams.mix` in its place, lattices are 5% slower."""
    start = _start_of_new(layers, node)
    hashed = np.uint64(0)
    for word in range(layers.new_node_words):
        earlier = hashed >> np.uint64(29)
        hashed = (earlier ^ np.uint64(needs.words[start + word])) * _SCRAMBLER
    folded = hashed ^ (hashed << np.uint64(21))
    top_bits = wide(folded >> np.uint64(43))  # A product's top bits are its best mixed.
    return top_bits & layers.bucket_mask


@inlined
def _same_needs(needs: Needs, layers: Layers, node: int, other: int) -> bool:
    ours = _start_of_new(layers, node)
    theirs = _start_of_new(layers, other)
    word = 0
    while word < layers.new_node_words and needs.words[ours + word] == needs.words[theirs + word]:
        word += 1
    return word == layers.new_node_words


@inlined
def _first_in_bucket(needs: Needs, bucket: int, node_count: int) -> int:
    """The buckets are never cleared, so a head counts only if it is a node of this layer that points back."""
    head = needs.bucket_head[bucket]
    if head < node_count and needs.bucket_of[head] == bucket:
        return head
    return _NO_NODE


@inlined
def find_or_add(needs: Needs, layers: Layers, candidate: int) -> int:
    """The new layer's node with the needs just written for `candidate`, its next index; `candidate` if they are new."""
    bucket = _bucket_for(needs, layers, candidate)
    first = _first_in_bucket(needs, bucket, node_count=candidate)
    other = first
    while other != _NO_NODE:
        if _same_needs(needs, layers, candidate, other):
            return other
        other = needs.next_in_bucket[other]
    needs.bucket_head[bucket] = candidate
    needs.bucket_of[candidate] = bucket
    needs.next_in_bucket[candidate] = first
    return candidate
