/* A version 10 MDL file as it lies in memory. Each `...index` is a byte offset from the header. */
#pragma once
#include "base.h"

typedef struct studiohdr_t {
    int id, version;
    char name[64];
    int length;
    vec3_t eyeposition, min, max, bbmin, bbmax;
    int flags;
    int numbones, boneindex;
    int numbonecontrollers, bonecontrollerindex;
    int numhitboxes, hitboxindex;
    int numseq, seqindex;
    int numseqgroups, seqgroupindex;
    int numtextures, textureindex, texturedataindex;
    int numskinref, numskinfamilies, skinindex;
    int numbodyparts, bodypartindex;
    int numattachments, attachmentindex;
    int soundtable, soundindex, soundgroups, soundgroupindex;
    int numtransitions, transitionindex;
} studiohdr_t;

/** Each array holds three positions, then three rotations. */
typedef struct mstudiobone_t {
    char name[32];
    int parent, flags, bonecontroller[6];
    float value[6], scale[6];
} mstudiobone_t;

typedef struct mstudiobonecontroller_t {
    int bone, type;
    float start, end;
    int rest, index;
} mstudiobonecontroller_t;

/** A hitbox. */
typedef struct mstudiobbox_t {
    int bone, group;
    vec3_t bbmin, bbmax;
} mstudiobbox_t;

typedef struct mstudioseqgroup_t {
    char label[32], name[64];
    int unused1, unused2;
} mstudioseqgroup_t;

/** An animation. */
typedef struct mstudioseqdesc_t {
    char label[32];
    float fps;
    int flags, activity, actweight;
    int numevents, eventindex;
    int numframes;
    int numpivots, pivotindex;
    int motiontype, motionbone;
    vec3_t linearmovement;
    int automoveposindex, automoveangleindex;
    vec3_t bbmin, bbmax;
    int numblends, animindex, blendtype[2];
    float blendstart[2], blendend[2];
    int blendparent, seqgroup, entrynode, exitnode, nodeflags, nextseq;
} mstudioseqdesc_t;

typedef struct mstudioevent_t {
    int frame, event, type;
    char options[64];
} mstudioevent_t;

typedef struct mstudioattachment_t {
    char name[32];
    int type, bone;
    vec3_t org, vectors[3];
} mstudioattachment_t;

/** Where one bone's six channels start, counted from this structure. Zero is a constant channel. */
typedef struct mstudioanim_t { unsigned short offset[6]; } mstudioanim_t;

typedef struct mstudiobodyparts_t {
    char name[64];
    int nummodels, base, modelindex;
} mstudiobodyparts_t;

typedef struct mstudiotexture_t {
    char name[64];
    int flags, width, height, index;
} mstudiotexture_t;

typedef struct mstudiomodel_t {
    char name[64];
    int type;
    float boundingradius;
    int nummesh, meshindex;
    int numverts, vertinfoindex, vertindex;
    int numnorms, norminfoindex, normindex;
    int numgroups, groupindex;
} mstudiomodel_t;

typedef struct mstudiomesh_t { int numtris, triindex, skinref, numnorms, normindex; } mstudiomesh_t;
