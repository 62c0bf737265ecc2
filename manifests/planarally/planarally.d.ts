/** As much of PlanarAlly 2026.1.2's interface for mods as this one uses. */

export type LocalId = number;

export type Section =
  { title: string; action: () => boolean } | { title: string; subitems: Section[] };

interface Properties {
  name: string;
  nameVisible: boolean;
  isInvisible: boolean;
  showBadge: boolean;
}

export interface Game {
  getGlobalId(id: LocalId): string | undefined;
  getShape(id: LocalId): { type: string; layerName?: string } | undefined;
  ui: { shape: { registerContextMenuEntry(entry: (id: LocalId) => Section[]): void } };
  systems: {
    access: {
      hasAccessTo(id: LocalId, access: "edit"): boolean;
      getAccess(id: LocalId, user: string): { edit: boolean } | undefined;
      getDefault(id: LocalId): { edit: boolean };
    };
    chat: { addMessage(id: string, author: string, data: string[], sync: boolean): void };
    groups: {
      getGroupId(id: LocalId): string | undefined;
      getBadgeCharacters(id: LocalId): string;
    };
    players: { getCurrentPlayer(): { name: string } | undefined };
    selected: { clear(): void };
  };
  systemsState: {
    customData: {
      readonly: { data: Map<LocalId, { name: string; kind: string; value: unknown }[]> };
    };
    players: { raw: { players: Map<number, { name: string; role: number }> } };
    properties: Record<"reactive" | "readonly", { data: Map<LocalId, Properties> }>;
    selected: { reactive: { selected: Set<LocalId> } };
  };
}
