// Softens stair-steps: where brightness changes sharply, the picture is averaged along the edge and not across it.
#format 1
#use post
#tag

#prop
// The least difference in brightness that counts as an edge, and the pixels to reach along one.
float u_Threshold = 0.08 [0 0.5]
float u_Reach = 1.5 [0 4]
#end

#type fragment
vec3 near(vec2 pixels) {
    return texture2D(u_ColorTex, v_TexCoord + pixels / u_Resolution).rgb;
}

float brightness(vec2 pixels) {
    return dot(near(pixels), vec3(0.299, 0.587, 0.114));
}

void main() {
    // Each of these falls between four pixels, and so is their mean.
    float top_left = brightness(vec2(-0.5, 0.5));
    float top_right = brightness(vec2(0.5, 0.5));
    float bottom_left = brightness(vec2(-0.5, -0.5));
    float bottom_right = brightness(vec2(0.5, -0.5));
    vec2 slope = vec2(top_right + bottom_right - top_left - bottom_left, top_left + top_right - bottom_left - bottom_right);

    vec3 color = near(vec2(0.0));
    float contrast = length(slope);
    if (contrast > u_Threshold) {
        vec2 along = vec2(-slope.y, slope.x) / contrast * u_Reach;
        vec3 softened = (near(along * 0.33) + near(along * -0.33) + near(along) + near(-along)) / 4.0;
        color = mix(color, softened, u_Amount * smoothstep(u_Threshold, 2.0 * u_Threshold + 0.001, contrast));
    }
    gl_FragColor = vec4(color, 1.0);
}
