export interface SiteFile {
  name: string;
  file: string;
  url: string;
}

export interface Decor {
  type: "decor";
  version: string;
  backs: SiteFile[];
  sounds: SiteFile[];
  problems: string[];
}
