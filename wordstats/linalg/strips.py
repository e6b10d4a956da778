"""The inner loop of an SVD: a sparse matrix times a strip of columns, held as 16-bit integers.

The loop waits on memory, not on arithmetic. A strip's row is two cache lines, is fetched ahead of
its use, and is summed in registers, which saves a third of `kernels.add_product`'s time. Numba can
say none of that, so the loop is written in LLVM's own terms, which suit any processor.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from wordstats.linalg.kernels import compiled

WIDTH = 64
_CELLS_AHEAD = 24
_BYTES, _INT, _LONG = ir.IntType(8).as_pointer(), ir.IntType(32), ir.IntType(64)
_SUMS, _SHORTS = ir.VectorType(ir.FloatType(), WIDTH), ir.VectorType(ir.IntType(16), WIDTH)


@compiled
def multiply(bounds: Any, columns: Any, values: Any, strip: Any, out: Any, first: int) -> None:
    """out[:, first : first + WIDTH] = the sparse rows @ strip."""
    for row in range(len(bounds) - 1):
        _sum_row(columns, values, strip, out[row, first:], bounds[row], bounds[row + 1])


@intrinsic
def _sum_row(_: Any, columns: Any, values: Any, strip: Any, out: Any, start: Any, stop: Any) -> Any:
    signature = types.void(columns, values, strip, out, types.int64, types.int64)
    return signature, _write_sum_row


def _write_sum_row(context: Any, code: Any, signature: Any, arguments: Any) -> None:
    columns, values, strip, out = (
        context.make_array(kind)(context, code, array)
        for kind, array in zip(signature.args[:4], arguments, strict=False)
    )

    def strip_row(cell: Any) -> Any:
        column = code.sext(code.load(code.gep(columns.data, [cell])), _LONG)
        return code.gep(code.bitcast(strip.data, _SHORTS.as_pointer()), [column])

    prefetch = cgutils.get_or_insert_function(
        code.module, ir.FunctionType(ir.VoidType(), [_BYTES, _INT, _INT, _INT]), "llvm.prefetch.p0"
    )
    sums = cgutils.alloca_once_value(code, _SUMS(None))
    with cgutils.for_range_slice(code, *arguments[4:], _LONG(1)) as (cell, _):
        ahead = code.add(cell, _LONG(_CELLS_AHEAD))
        ahead = code.select(code.icmp_signed("<", ahead, columns.nitems), ahead, cell)
        for line in range(0, 2 * WIDTH, 64):
            address = code.gep(code.bitcast(strip_row(ahead), _BYTES), [_LONG(line)])
            code.call(prefetch, [address, _INT(0), _INT(3), _INT(1)])
        value = code.insert_element(_SUMS(None), code.load(code.gep(values.data, [cell])), _INT(0))
        repeated = code.shuffle_vector(value, value, ir.VectorType(_INT, WIDTH)(None))
        row = code.sitofp(code.load(strip_row(cell), align=2), _SUMS)
        terms = code.fmul(repeated, row, flags=["contract"])
        code.store(code.fadd(code.load(sums), terms, flags=["contract"]), sums)
    code.store(code.load(sums), code.bitcast(out.data, _SUMS.as_pointer()), align=4)
