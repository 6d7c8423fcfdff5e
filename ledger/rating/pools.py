"""Which teams, or competitions, a chain of matches connects.

Each has a link to another of its pool, and the one that links to itself stands for the pool.
"""

from ledger.rating.compiled import inlined


@inlined
def pool_of(links: list[int], member: int) -> int:
    while links[member] != member:
        member = links[member]
    return member


@inlined
def connect(links: list[int], one: int, other: int) -> None:
    first, second = pool_of(links, one), pool_of(links, other)
    links[first] = links[second] = links[one] = links[other] = min(first, second)
