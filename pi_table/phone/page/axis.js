/** About `steps` round steps that take in `low` and `high`. `share` is how far along a value lies, from 0 to 1. */
export function axis(low, high, steps) {
  const rough = Math.max((high - low) / steps, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * power).find((size) => size >= rough);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return {
    step,
    ticks: Array.from({ length: last - first + 1 }, (_, at) => (first + at) * step),
    share: (value) => (value / step - first) / (last - first),
  };
}
