/** What `pick` finds near the top of a message, which is to be handed over and not copied. Long lists are not searched. */
export function transferables(value: unknown, pick: (part: unknown) => unknown, depth = 4): ArrayBuffer[] {
  const memory = pick(value);
  if (memory instanceof ArrayBuffer) return [memory];
  const isSmall = typeof value === 'object' && value && !ArrayBuffer.isView(value) && !((value as []).length > 1);
  return isSmall && depth > 0 ? Object.values(value).flatMap((part) => transferables(part, pick, depth - 1)) : [];
}
