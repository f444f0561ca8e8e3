export interface Casino {
  type: "casino";
}
export interface VideoHands {
  type: "video_hands";
}
