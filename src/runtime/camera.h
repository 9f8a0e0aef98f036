// What the matrices and the culling both need of a camera.
#pragma once

#include "cook/visibility.h"

typedef struct CameraFrame {
    CookVec3 right, up, forward;   // of unit length and square to each other
    float half_width, half_height; // of the picture, at a distance of 1
} CameraFrame;

CameraFrame cook_camera_frame(const CookCamera *camera, CookAxes axes);
