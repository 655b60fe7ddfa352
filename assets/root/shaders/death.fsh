// What the dying see: the colour drains from the picture, and its edges close in. The game sets u_Amount.
#format 1
#use post
#tag

#prop
float u_Drain = 0.9 [0 1]
float u_Vignette = 0.75 [0 1]
color3 u_Edge = 0.22 0.01 0.01
#end

#type fragment
void main() {
    vec3 color = texture2D(u_ColorTex, v_TexCoord).rgb;
    vec3 grey = vec3(dot(color, vec3(0.299, 0.587, 0.114)));
    float edge = smoothstep(0.25, 0.75, distance(v_TexCoord, vec2(0.5)));
    vec3 dead = mix(mix(color, grey, u_Drain), u_Edge, edge * u_Vignette);
    gl_FragColor = vec4(mix(color, dead, u_Amount), 1.0);
}
