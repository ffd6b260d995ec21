import type { CSSProperties } from "react";

export const THEME_COOKIE = "theme";

/** WCAG's relative luminance of "#rrggbb". */
function luminance(colour: string): number {
  const channel = (start: number) => {
    const value = Number.parseInt(colour.slice(start, start + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  };
  return 0.2126 * channel(1) + 0.7152 * channel(3) + 0.0722 * channel(5);
}

/** White or black, whichever reads better. One of the two always reaches 4.5:1. */
function textColourOn(background: string): string {
  return 1.05 / (luminance(background) + 0.05) >= 4.5 ? "#ffffff" : "#000000";
}

/** Gives a subtree the shop's accent. Link text keeps its hue at a lightness that stays readable. */
export function accentStyle(accent: string | null): CSSProperties | undefined {
  if (!accent) return undefined;
  const link = `oklch(from ${accent} var(--link-lightness) min(c, 0.14) h)`;
  return {
    "--primary": accent,
    "--primary-foreground": textColourOn(accent),
    "--link": link,
  } as CSSProperties;
}
