export interface Decor {
  type: "decor";
}
