export interface LessonPart {
  title: string;
  cards: string[];
  marked: string[];
  text: string;
  rows: string[][];
}
export interface Lesson {
  name: string;
  title: string;
  parts: LessonPart[];
}
export interface GlossaryTerm {
  title: string;
  also: string[];
  subject: string;
  meaning: string;
}
export interface Lessons {
  type: "lessons";
  lessons: Lesson[];
  glossary: GlossaryTerm[];
}
