"""What a command found."""

from typing import Any


class Record(dict[str, Any]):
    """A JSON object whose keys are attributes too."""

    def __getattr__(self, key: str) -> Any:
        if key not in self:
            raise AttributeError(f"there is no {key!r} among {', '.join(self)}")
        return self[key]

    def __dir__(self) -> list[str]:
        return list(self)


class Result(Record):
    """A command's JSON, with its `exit_code`. It prints as the command does.

    It is true only if that code is 0, so `assert conform(...)` can fail.
    """

    def __bool__(self) -> bool:
        return bool(self["exit_code"] == 0)

    def __repr__(self) -> str:
        return str(self["text"]).rstrip("\n")

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        # Notebooks would otherwise show the dictionary.
        printer.text(repr(self))
