export interface Lessons {
  type: "lessons";
}
