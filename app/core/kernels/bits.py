"""Bit and vector operations that Numba lacks, written in LLVM so that they run on any processor."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import extending, njit, types
from numba.core import cgutils

Loop = TypeVar("Loop", bound=Callable[..., object])

LANES = 128  # running sums that advance together; with AVX-512 they fill half of the registers
_BYTE, _INDEX = ir.IntType(8), ir.IntType(32)
_EIGHT = ir.VectorType(ir.DoubleType(), 8)
_SUMS = ir.ArrayType(_EIGHT, LANES // 8)
# No loop is called from C, and compiling that entry would lengthen the first run after an install.
_OPTIONS: dict[str, Any] = {"cache": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(loop: Loop) -> Loop:
    """Callers hand in every array: without reference counts, threads that share a layer do not contend."""
    options: dict[str, Any] = {"nogil": True, "_nrt": False}
    return cast(Loop, njit(**_OPTIONS, **options)(loop))


def compiled_brief(loop: Loop) -> Loop:
    """For a loop of microseconds, which may make arrays. Letting go of the interpreter lock would cost more."""
    return cast(Loop, njit(**_OPTIONS)(loop))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba supplies the first argument, which its own annotation does not say."""
    return extending.intrinsic(definition)


class _Sums(types.Type):
    pass


_sums = _Sums("Sums")


@extending.register_model(_Sums)
class _SumsModel(extending.models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _SUMS)  # type: ignore[no-untyped-call]


def _pointer(context: Any, builder: Any, kind: Any, array: Any, offset: Any, to: Any) -> Any:
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), to.as_pointer())


def _add_by_mask(builder: Any, sums: Any, byte: Any, weights: Any) -> Any:
    mask = builder.bitcast(byte, ir.VectorType(ir.IntType(1), 8))
    return builder.select(mask, builder.fadd(sums, weights), sums)


def _add_by_table(builder: Any, sums: Any, byte: Any, weights: Any) -> Any:
    """The same sums to the last bit, and four times as quick where the processor has no mask registers."""
    if (table := builder.module.globals.get("bits_of_bytes")) is None:
        rows = [_EIGHT([float(value >> bit & 1) for bit in range(8)]) for value in range(256)]
        table = cgutils.global_constant(builder, "bits_of_bytes", ir.ArrayType(_EIGHT, 256)(rows))
    ones = builder.load(builder.gep(table, [_INDEX(0), builder.zext(byte, _INDEX)]))
    return builder.fadd(sums, builder.fmul(ones, weights, flags=["contract"]), flags=["contract"])


@intrinsic
def count_ones(_: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic
def lowest_one(_: Any, word: Any) -> Any:
    """The position of the lowest set bit, or 64."""
    may_be_zero = ir.Constant(ir.IntType(1), 0)
    return types.int64(types.uint64), lambda context, builder, _, args: builder.cttz(args[0], may_be_zero)


@intrinsic
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start to fetch `array[index]`: past the processor's cache, waiting for scattered rows is most of a loop."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = _pointer(context, builder, array, args[0], args[1], _BYTE)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _INDEX, _INDEX, _INDEX])
        for_reading, into_every_cache, data = _INDEX(0), _INDEX(3), _INDEX(1)
        function = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(function, [address, for_reading, into_every_cache, data])

    return types.void(array, types.int64), generate


@intrinsic
def zero_sums(_: Any) -> Any:
    return _sums(), lambda context, builder, signature, args: ir.Constant(_SUMS, None)


@intrinsic
def add_where(_: Any, sums: Any, words: Any, start: Any, weight: Any) -> Any:
    """`sums` with `weight` added in each lane whose bit is set in the LANES bits from `words[start]` on."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        flags = _pointer(context, builder, words, args[1], args[2], _BYTE)
        _, _, features = context.codegen().magic_tuple()
        add = _add_by_mask if "+avx512f" in features else _add_by_table
        first = builder.insert_element(ir.Constant(_EIGHT, None), args[3], _INDEX(0))
        weights = builder.shuffle_vector(first, first, ir.Constant(ir.VectorType(_INDEX, 8), None))
        sums = args[0]
        for part in range(_SUMS.count):
            byte = builder.load(builder.gep(flags, [_INDEX(part)]))
            sums = builder.insert_value(
                sums, add(builder, builder.extract_value(sums, part), byte, weights), part
            )
        return sums

    return _sums(sums, words, types.int64, types.float64), generate


@intrinsic
def store_sums(_: Any, sums: Any, values: Any, start: Any) -> Any:
    """Write the lanes to `values` from the flat position `start` on."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[0], _pointer(context, builder, values, args[1], args[2], _SUMS), align=8)

    return types.void(sums, values, types.int64), generate
