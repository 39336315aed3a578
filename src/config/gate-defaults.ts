export const GATE_DEFAULTS = { enabled: true, code: true, onUnknown: "allow", requireSpec: true } as const;

export const CLEAR_DEFAULTS = { staleReport: "warn", healthSeconds: 10 } as const;
