// The engine's methods in plain JavaScript: typed arrays, buffers that are reused, and selection instead of sorting.

import type { Bench } from "./engine-bench.js";

export const LENGTH = 20;
// These are the engine's, so that both sides give the same lists.
const CHART_TOP_SHARE = 0.2;
const LIKE_STARS = 4;
const OVERLAP_SHRINKAGE = 3;
const LEAST_EASE_STRENGTH = 0.15;

export interface Profile {
  films: Uint32Array;
  stars: Float32Array;
  /** 1 for each rated film. */
  closed: Uint8Array;
}

/** The positions of the `count` best scores above `bar` that are not closed, best first. */
export function select(scores: Float32Array, closed: Uint8Array, count = LENGTH, bar = -Infinity, length = scores.length) {
  const best = new Uint32Array(count);
  let size = 0;
  for (let at = 0; at < length; at++) {
    const score = scores[at];
    if (score <= bar || closed[at]) continue;
    let place = size < count ? size++ : count - 1;
    for (; place > 0 && scores[best[place - 1]] < score; place--) best[place] = best[place - 1];
    best[place] = at;
    if (size === count) bar = scores[best[count - 1]];
  }
  return best.subarray(0, size);
}

/** Compressed sparse rows, from a table whose records are `width` numbers long. Zeros are left out. */
function sparse(table: Float32Array, width: number, rows: number, [row, column]: number[], value: (at: number) => number) {
  const starts = new Uint32Array(rows + 1);
  for (let at = 0; at < table.length; at += width) if (value(at)) starts[table[at + row] + 1]++;
  for (let at = 0; at < rows; at++) starts[at + 1] += starts[at];
  const [next, columns, values] = [starts.slice(), new Uint32Array(starts[rows]), new Float32Array(starts[rows])];
  for (let at = 0; at < table.length; at += width) {
    if (!value(at)) continue;
    const cell = next[table[at + row]]++;
    [columns[cell], values[cell]] = [table[at + column], value(at)];
  }
  return { starts, columns, values };
}

function addRow(sums: Float32Array, { starts, columns, values }: ReturnType<typeof sparse>, row: number, weight: number) {
  for (let cell = starts[row], end = starts[row + 1]; cell < end; cell++) sums[columns[cell]] += weight * values[cell];
}

function multiply(scores: Float32Array, matrix: Float32Array, vector: Float32Array) {
  const width = vector.length;
  for (let row = 0, at = 0; row < scores.length; row++) {
    let [a, b, c, d] = [0, 0, 0, 0];
    for (let column = 0; column < width; column += 4, at += 4) {
      a += matrix[at] * vector[column];
      b += matrix[at + 1] * vector[column + 1];
      c += matrix[at + 2] * vector[column + 2];
      d += matrix[at + 3] * vector[column + 3];
    }
    scores[row] += a + b + c + d;
  }
}

export function chart(bench: Bench, genre: number) {
  const [allVotes, allMeans, pairs] = ["votes", "means", "genres"].map((name) => bench.table(name));
  const allGenres = new Uint32Array(allVotes.length);
  for (let at = 0; at < pairs.length; at += 2) allGenres[pairs[at]] |= 1 << pairs[at + 1];
  // As in the engine, the rated films are put in order of falling votes once, so that the percentile is a position.
  const films = Uint32Array.from([...allVotes.keys()].filter((film) => allVotes[film]).sort((a, b) => allVotes[b] - allVotes[a]));
  const [votes, means] = [allVotes, allMeans].map((values) => Float32Array.from(films, (film) => values[film]));
  const genres = films.map((film) => allGenres[film]);
  const [passing, scores, shut] = [new Uint32Array(films.length), new Float32Array(films.length), new Uint8Array(films.length)];
  return ({ closed }: Profile) => {
    let [count, sum] = [0, 0];
    for (let place = 0; place < films.length; place++) {
      const passes = (genres[place] >>> genre) & 1;
      passing[count] = place;
      count += passes;
      sum += passes * means[place];
    }
    const position = CHART_TOP_SHARE * (count - 1);
    const [above, below] = [votes[passing[Math.floor(position)]], votes[passing[Math.ceil(position)]]];
    const [least, mean] = [above + (below - above) * (position % 1), sum / count];
    let listed = 0;
    for (; listed < count && votes[passing[listed]] >= least; listed++) {
      const place = passing[listed];
      scores[listed] = (votes[place] * means[place] + least * mean) / (votes[place] + least);
      shut[listed] = closed[films[place]];
    }
    return select(scores, shut, LENGTH, -Infinity, listed).map((at) => films[passing[at]]);
  };
}

export function content(bench: Bench) {
  const [matrix, [width]] = [bench.table("content"), bench.table("sizes")];
  const [vector, scores] = [new Float32Array(width), new Float32Array(matrix.length / width)];
  return ({ films, stars, closed }: Profile) => {
    vector.fill(0);
    for (let at = 0; at < films.length; at++) {
      if (stars[at] < LIKE_STARS) continue;
      for (let column = 0, row = films[at] * width; column < width; column++) vector[column] += matrix[row + column];
    }
    multiply(scores.fill(0), matrix, vector);
    return select(scores, closed);
  };
}

export function factors(bench: Bench) {
  const [matrix, baselines] = [bench.table("factors"), bench.table("baselines")];
  const scores = new Float32Array(baselines.length);
  return ({ closed }: Profile, visitor: Float32Array) => {
    scores.set(baselines);
    multiply(scores, matrix, visitor);
    return select(scores, closed);
  };
}

export function userUser(bench: Bench) {
  const [cells, [, rows, voters], films] = [bench.table("panel"), bench.table("sizes"), bench.table("means").length];
  const squares = new Float64Array(rows);
  let known = 0;
  for (let at = 0; at < cells.length; at += 4) {
    squares[cells[at]] += cells[at + 2] ** 2;
    known = Math.max(known, cells[at + 1] + 1);
  }
  const { starts, columns, values } = sparse(cells, 4, films, [1, 0], (at) => cells[at + 2] / Math.sqrt(squares[cells[at]]));
  const likes = sparse(cells, 4, rows, [0, 1], (at) => cells[at + 3]);
  const [similarities, shared, votes] = [new Float32Array(rows), new Uint16Array(rows), new Float32Array(known)];
  const none = new Uint8Array(rows);
  return (profile: Profile) => {
    similarities.fill(0);
    shared.fill(0);
    for (let at = 0; at < profile.films.length; at++) {
      const [film, stars] = [profile.films[at], profile.stars[at]];
      for (let cell = starts[film], end = starts[film + 1]; cell < end; cell++) {
        similarities[columns[cell]] += stars * values[cell];
        shared[columns[cell]]++;
      }
    }
    for (let row = 0; row < rows; row++) similarities[row] *= shared[row] / (shared[row] + OVERLAP_SHRINKAGE);
    votes.fill(0);
    for (const row of select(similarities, none, voters, 0)) addRow(votes, likes, row, similarities[row] ** 2);
    return select(votes, profile.closed, LENGTH, 0);
  };
}

export function ease(bench: Bench) {
  const [cells, [, , , head]] = [bench.table("ease"), bench.table("sizes")];
  const [weights, scores] = [sparse(cells, 3, head, [0, 1], (at) => cells[at + 2]), new Float32Array(head)];
  return ({ films, stars, closed }: Profile) => {
    scores.fill(0);
    for (let at = 0; at < films.length && films[at] < head; at++) {
      addRow(scores, weights, films[at], Math.max(LEAST_EASE_STRENGTH, (stars[at] - 1) / 4));
    }
    return select(scores, closed, LENGTH, 0);
  };
}
