// The scalars, vectors and matrices within a buffer's type.

import type { Reflection, reflection } from "../src/index.js";

export interface Field {
  /** As HLSL would name it, such as `lights[1].colour`. */
  path: string;
  offset: number;
  type: reflection.Type;
}

/** In order of declaration. A caller stops early, since an array may be huge. */
export function* fieldsOf(all: Reflection, type: reflection.Type, path: string, offset = 0): Generator<Field> {
  const [outer, ...dimensions] = type.dimensions;
  if (outer) {
    for (let index = 0; index < outer.length && outer.stride > 0; index++) {
      yield* fieldsOf(all, { ...type, dimensions }, `${path}[${index}]`, offset + index * outer.stride);
    }
  } else if (type.struct_index === null) {
    yield { path, offset, type };
  } else {
    for (const member of all.structs[type.struct_index]?.members ?? []) {
      if (member.type.size > 0)
        yield* fieldsOf(all, member.type, path ? `${path}.${member.name}` : member.name, offset + member.offset);
    }
  }
}

export function take<T>(items: Iterable<T>, most: number): T[] {
  const taken: T[] = [];
  for (const item of items) if (taken.push(item) >= most) break;
  return taken;
}

export function scalarBytes({ scalar }: reflection.Type): number {
  return /^half$|16_t$/.test(scalar ?? "") ? 2 : /^double$|64_t$/.test(scalar ?? "") ? 8 : 4;
}

/** Of each scalar, row by row. */
export function offsetsOf({ type, offset }: Field): number[] {
  const [rows, bytes] = [Math.max(type.rows, 1), scalarBytes(type)];
  const byRows = type.is_row_major || type.rows === 0;
  const stride = type.matrix_stride ?? bytes * (byRows ? type.columns : rows);
  return Array.from({ length: rows * type.columns }, (_, index) => {
    const [row, column] = [Math.floor(index / type.columns), index % type.columns];
    return offset + (byRows ? row * stride + column * bytes : column * stride + row * bytes);
  });
}

export function typeName({ scalar, rows, columns }: reflection.Type): string {
  return `${scalar}${rows ? `${rows}x${columns}` : columns > 1 ? columns : ""}`;
}
