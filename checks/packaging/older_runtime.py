"""older_runtime.py LIBRARY: lets a copy of Debian's Z3 load with the C++ runtime of GCC 11.

All that it needs of GCC 12's is a second version of std::condition_variable::wait, which differs
from the first only in that its thread can be cancelled. We cancel no thread.
"""

import struct
import sys
from pathlib import Path

from elftools.elf.elffile import ELFFile  # type: ignore[import]

WAIT = "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE"
NEWER, OLDER = "GLIBCXX_3.4.30", "GLIBCXX_3.4.11"
# Elf_Vernaux, in the byte order of this machine: hash, flags, index, name and next.
NEED = struct.Struct("=IHHII")


def main(library: Path) -> None:
    with library.open("rb") as stream:
        elf = ELFFile(stream)
        needs = {need.name: need
                 for _, of_file in elf.get_section_by_name(".gnu.version_r").iter_versions()
                 for need in of_file}
        if NEWER not in needs:
            return
        newer, older = needs[NEWER], needs[OLDER]
        users = [symbol.name for symbol in elf.get_section_by_name(".gnu.version").iter_symbols()
                 if symbol["ndx"] == newer["vna_other"]]
    if users != [WAIT]:
        sys.exit(f"{library} needs more of {NEWER} than {WAIT}: {users}")
    place = newer["vna_flags"], newer["vna_other"]
    before = NEED.pack(newer["vna_hash"], *place, newer["vna_name"], newer["vna_next"])
    after = NEED.pack(older["vna_hash"], *place, older["vna_name"], newer["vna_next"])
    content = library.read_bytes()
    if content.count(before) != 1:
        sys.exit(f"{library}: its need of {NEWER} was not found")
    library.write_bytes(content.replace(before, after))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
