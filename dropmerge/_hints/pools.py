"""The memory of searches: what one needs, and how much is kept for the next."""

from contextlib import suppress

from dropmerge._core.engine import ENGINE, check, ffi, lend, lib

# Room for the largest cache and two of the smallest, or for the smallest on two dozen threads.
_MOST_IDLE_BYTES = 36 << 20


class Memory:
    """For one search at a time."""

    def __init__(self, size: int) -> None:
        self.search = lend(size)
        self.job = lend(lib.dm_py_job_size())
        self.answer = ffi.new("dm_hint *")
        self.options = ffi.new("dm_search_options *", {"size": ffi.sizeof("dm_search_options")})
        check(lib.dm_py_search_init(self.search, size, ENGINE))


class Pool:
    """Idle memory of one size. Each step is atomic, so there is no lock for a fork to inherit."""

    def __init__(self, cache: int) -> None:
        self.size: int = lib.dm_search_size() + cache
        self.idle: list[Memory] = []

    def take(self) -> Memory:
        try:
            return self.idle.pop()
        except IndexError:
            return Memory(self.size)

    def give_back(self, memory: Memory) -> None:
        self.idle.append(memory)
        while _idle_bytes() > _MOST_IDLE_BYTES:
            # What has just been used is the likeliest to be wanted again, so it loses a tie.
            fullest = max(_POOLS, key=lambda pool: (len(pool.idle), pool is not self, pool.size))
            with suppress(IndexError):
                del fullest.idle[0]


_POOLS = brief, medium, long = Pool(1 << 20), Pool(4 << 20), Pool(32 << 20)


def _idle_bytes() -> int:
    return (
        len(brief.idle) * brief.size + len(medium.idle) * medium.size + len(long.idle) * long.size
    )
