export const formatCount = (count: number): string => Math.round(count).toLocaleString('en');

export const formatPercent = (fraction: number): string => `${(100 * fraction).toFixed(1)}%`;

export function formatBytes(bytes: number): string {
  if (bytes >= 1e9) return `${(bytes / 1e9).toFixed(1)} GB`;
  if (bytes >= 1e6) return `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
  return `${Math.ceil(bytes / 1e3)} kB`;
}

export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return `${(seconds / 3600).toFixed(1)} h`;
}

export function formatPlace({ file, line }: { file?: string; line?: number }): string {
  if (!line) return file ?? '';
  return file ? `${file}, line ${line}` : /* @wc-include */ `line ${line}`;
}
