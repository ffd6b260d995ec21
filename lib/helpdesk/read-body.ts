/** Null as soon as the body is known to be longer than `mostBytes`, whatever length it declared. */
export async function readBody(request: Request, mostBytes: number): Promise<Buffer | null> {
  if (Number(request.headers.get("content-length")) > mostBytes) return null;
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    size += chunk.value.length;
    if (size > mostBytes) return null;
    chunks.push(chunk.value);
  }
  return Buffer.concat(chunks);
}
