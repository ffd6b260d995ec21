import { once } from "node:events";
import { embed } from "ai";
import { LRUCache } from "lru-cache";
import { resolveEmbeddingModel } from "@/lib/agent/model/model";
import { redact } from "@/lib/domain/redact";
import type { Shop } from "@/lib/domain/settings";
import type { Platform } from "@/lib/services";
import { type Embeddable, type Embedder, toUnitVector, vectorsOf } from "./vectors";

/** `id` changes whenever the items do. */
type Collection<Item> = { id: string; items: readonly Item[]; describe(item: Item): Embeddable };

/** A customer waits no longer for embeddings. What is unfinished goes on, and serves a later search. */
const PATIENCE_MS = 2_500;
const REST_AFTER_FAILURE_MS = 30_000;
const MOST_NEIGHBOURS = 10;
const LEAST_SIMILARITY = 0.3;
/** Some models find everything fairly similar, so a neighbour must also stand out from the rest. */
const LEAST_LEAD_OVER_MEAN = 0.05;

function nearest<Item>(
  items: readonly Item[],
  vectors: readonly Float32Array[],
  query: Float32Array,
): Item[] {
  const similarities = vectors.map((vector) =>
    vector.length === query.length ? vector.reduce((sum, value, at) => sum + value * (query[at] ?? 0), 0) : 0,
  );
  const mean = similarities.reduce((sum, value) => sum + value, 0) / similarities.length;
  const least = Math.max(LEAST_SIMILARITY, items.length > 1 ? mean + LEAST_LEAD_OVER_MEAN : 0);
  return items
    .map((item, at) => ({ item, similarity: similarities[at] ?? 0 }))
    .filter(({ similarity }) => similarity >= least)
    .sort((one, other) => other.similarity - one.similarity)
    .slice(0, MOST_NEIGHBOURS)
    .map(({ item }) => item);
}

/** Search by embeddings. It finds nothing, rather than fail, when no model is configured or the model is down. */
export function createMeaningSearch(platform: Platform) {
  const collections = new LRUCache<string, Promise<Float32Array[]>>({ max: 100 });
  const restingUntil = new LRUCache<string, number>({ max: 1_000 });

  function vectorsFor<Item>(shop: Shop, model: Embedder, { id, items, describe }: Collection<Item>) {
    const key = `${shop.id} ${model.modelId} ${id}`;
    const known = collections.get(key);
    if (known) return known;
    // Searches share the work that is under way, and a failure is not kept.
    const vectors = vectorsOf(platform.db, shop.id, model, items.map(describe));
    collections.set(key, vectors);
    vectors.catch(() => collections.delete(key));
    return vectors;
  }

  return async function searchByMeaning<Item>(
    shop: Shop,
    query: string,
    collection: Collection<Item>,
    signal?: AbortSignal,
  ): Promise<Item[]> {
    if (collection.items.length === 0 || (restingUntil.get(shop.id) ?? 0) > platform.now().getTime())
      return [];
    try {
      const model = await resolveEmbeddingModel(platform, shop);
      if (!model) return [];
      const patience = AbortSignal.timeout(PATIENCE_MS);
      const abortSignal = signal ? AbortSignal.any([patience, signal]) : patience;
      const [{ embedding }, vectors] = await Promise.all([
        embed({ model, value: redact(query), maxRetries: 0, abortSignal }),
        Promise.race([vectorsFor(shop, model, collection), once(patience, "abort").then(() => null)]),
      ]);
      return vectors ? nearest(collection.items, vectors, toUnitVector(embedding)) : [];
    } catch (error) {
      if (signal?.aborted) return [];
      restingUntil.set(shop.id, platform.now().getTime() + REST_AFTER_FAILURE_MS);
      // The error itself holds the request, and so the customer's words.
      const reason = error instanceof Error ? error.name : "unknown";
      platform.log.warn({ shopId: shop.id, reason }, "The embedding model failed; searching by text alone");
      return [];
    }
  };
}
