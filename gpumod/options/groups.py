"""How a group of options is declared: as a frozen dataclass that checks its values."""

from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field, fields, is_dataclass
from math import inf
from numbers import Real
from os import PathLike
from typing import Any, ClassVar, NamedTuple, Self, TypeVar, dataclass_transform

from gpumod.errors import InputError

Default = TypeVar("Default")


class Values(NamedTuple):
    """What an option takes: its type on the command line, and its limits in words and as a test."""

    type: Any
    metavar: str | None = None
    limits: str = ""
    allows: Callable[[Any], bool] = lambda _: True
    repeatable: bool = False
    opposite: str = ""  # the flag that turns a switch off, if that is not --no-NAME


SWITCH = Values(bool, None, "True or False", lambda value: value in (True, False))
FILE, NAME = Values(str, "FILE"), Values(str, "NAME")


def whole(minimum: int, maximum: int | None = None) -> Values:
    limits = (
        f"a whole number from {minimum} to {maximum:,}" if maximum else f"a whole number, {minimum} or more"
    )
    return number(limits, lambda n: minimum <= n <= (maximum or inf) and n % 1 == 0, "N")._replace(type=int)


def number(limits: str, allows: Callable[[Any], bool], metavar: str = "X") -> Values:
    return Values(float, metavar, limits, lambda value: isinstance(value, Real) and allows(value))


def one_of(*choices: str) -> Values:
    return Values(choices, None, f"{', '.join(choices[:-1])} or {choices[-1]}", choices.__contains__)


P_VALUE = number("above 0 and at most 1", lambda value: 0 < value <= 1, "P")
POSITIVE = number("a number above 0", lambda value: 0 < value < inf)
SHARE = number("from 0 to 1", lambda value: 0 <= value <= 1)
PART = number("between 0 and 1", lambda value: 0 < value < 1)


def several(value: Any) -> list[Any]:
    """The files of an option that may be repeated. Lists of proteins are one value."""
    is_list = isinstance(value, list | tuple) and value
    return (
        list(value)
        if is_list and all(isinstance(each, str | PathLike) or is_dataclass(each) for each in value)
        else [value]
    )


class Option(NamedTuple):
    name: str
    default: Any
    values: Values
    help: str
    heading: str

    @property
    def flag(self) -> str:
        return flag_of(self.name)


def flag_of(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def option(default: Default, values: Values, help: str) -> Default:
    return field(default=default, metadata={"values": values, "help": help})


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True)
class Options:
    """Each subclass is a frozen dataclass of `option` fields. The help lists them under its `heading`."""

    heading: ClassVar[str] = "Options"

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, kw_only=True)(cls)

    def __post_init__(self) -> None:
        """Check each value, and make it one of Python's own types. None stands for the default."""
        for each in self.listed():
            value = each.default if (given := getattr(self, each.name)) is None else given
            if each.values.metavar != "FILE":
                value = value.tolist() if hasattr(value, "tolist") else value  # NumPy's
                value = sorted(value) if isinstance(value, Set) else value
            if value is not None and not each.values.allows(value):
                raise InputError(f"{each.flag} must be {each.values.limits}, not {value!r}.")
            is_whole = each.values.type is int and value not in (None, inf)
            object.__setattr__(self, each.name, int(value) if is_whole else value)

    @classmethod
    def listed(cls) -> list[Option]:
        groups = [group for group in cls.__mro__ if issubclass(group, Options)]
        headings = {name: group.heading for group in groups for name in group.__annotations__}
        return [Option(f.name, f.default, **f.metadata, heading=headings[f.name]) for f in fields(cls)]

    @classmethod
    def among(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Those of a caller's keywords that belong to this group, and are not None."""
        return {each.name: given[each.name] for each in fields(cls) if given.get(each.name) is not None}

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        return cls(**cls.among(given))
