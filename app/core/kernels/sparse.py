"""Small operations on CSR matrices that SciPy lacks, or is slow at."""

import numpy as np
from scipy.sparse import csr_array

from app.core.arrays import Floats, Ints, Mask

PAIRS_AT_ONCE = 50_000


def row_of(matrix: csr_array, row: int) -> Ints:
    columns: Ints = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def columns_of(matrix: csr_array, rows: Ints) -> Ints:
    """matrix[rows].indices, without the cost of making a matrix."""
    starts = matrix.indptr[rows]
    sizes = matrix.indptr[rows + 1] - starts
    ends = np.cumsum(sizes)
    columns: Ints = matrix.indices[np.repeat(starts - ends + sizes, sizes) + np.arange(sizes.sum())]
    return columns


def row_numbers(matrix: csr_array) -> Ints:
    """Of each entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def starts_and_columns(matrix: csr_array) -> tuple[Ints, Ints]:
    """In the types that the compiled loops take."""
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32, copy=False)


def row_maxima(matrix: csr_array) -> Floats:
    maxima: Floats = matrix.max(axis=1).toarray()
    return maxima


def ones(matrix: csr_array) -> csr_array:
    return csr_array((np.ones(matrix.nnz, np.int32), matrix.indices, matrix.indptr), shape=matrix.shape)


def with_values(matrix: csr_array, values: Floats) -> csr_array:
    """The same places with other values; zeros are left out."""
    changed = csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape, copy=True)
    changed.eliminate_zeros()
    return changed


def scaled(matrix: csr_array, rows: Floats | None = None, columns: Floats | None = None) -> csr_array:
    values = matrix.data
    if rows is not None:
        values = values * np.repeat(rows, np.diff(matrix.indptr))
    if columns is not None:
        values = values * columns[matrix.indices]
    return with_values(matrix, values)


def row_shares(matrix: csr_array) -> csr_array:
    """Rows that sum to 1."""
    return with_values(matrix, matrix.data / np.repeat(matrix.sum(axis=1), np.diff(matrix.indptr)))


def unit_rows(matrix: csr_array) -> csr_array:
    """Rows of length 1."""
    return row_shares(matrix.power(2)).sqrt()


def row_products(left: csr_array, u: Ints, right: csr_array, v: Ints) -> Floats:
    """For each pair, row u of `left` times row v of `right`. Pairs go in batches, as each copies its rows."""
    products = np.zeros(len(u))
    for start in range(0, len(u), PAIRS_AT_ONCE):
        batch = slice(start, start + PAIRS_AT_ONCE)
        products[batch] = left[u[batch]].multiply(right[v[batch]]).sum(axis=1)
    return products


def share_a_column(matrix: csr_array, u: Ints, v: Ints) -> Mask:
    return row_products(matrix, u, matrix, v) > 0


def held_by(ascending: Ints, values: Ints) -> Mask:
    """`np.isin`, for when one side is long and sorted."""
    if not len(ascending):
        return np.zeros(len(values), np.bool_)
    found: Mask = ascending.take(ascending.searchsorted(values), mode="clip") == values
    return found
