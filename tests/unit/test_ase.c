// The ASE reader on each exporter's dialect, on damaged files, and on files that several threads share.
#include "ase_files.h"
#include "support.h"

#include "base/vector.h"

#include <stdio.h>
#include <string.h>

#define POSITIONS "*MESH_VERTEX 0 0 0 0\n*MESH_VERTEX 1 1 0 0\n*MESH_VERTEX 2 1 1 0\n*MESH_VERTEX 3 0 1.5 0\n"
#define FACES "*MESH_FACE 0: A: 0 B: 1 C: 2\n*MESH_FACE 1: A: 2 B: 3 C: 0\n"
#define OBJECT(mesh, after) "*GEOMOBJECT {\n*NODE_NAME \"Quad\"\n*MESH {\n" mesh "}\n" after "}\n"
#define QUAD(more) OBJECT(POSITIONS FACES more, "")
#define USING(reference) OBJECT(POSITIONS FACES, "*MATERIAL_REF " #reference "\n")

static const char clean[] =
    "*3DSMAX_ASCIIEXPORT\t200\n"
    "*SCENE {\n\t*SCENE_FIRSTFRAME 0\n}\n"
    "*MATERIAL_LIST {\n\t*MATERIAL 0 {\n\t\t*MATERIAL_NAME \"a\"\n\t}\n}\n"
    "*GEOMOBJECT {\n\t*NODE_NAME \"Quad\"\n\t*MESH {\n\t\t*MESH_NUMVERTEX 4\n\t\t*MESH_VERTEX_LIST {\n"
    "\t\t\t*MESH_VERTEX 0\t0.0000\t0.0000\t0.0000\n\t\t\t*MESH_VERTEX 1\t1.0000\t0.0000\t0.0000\n"
    "\t\t\t*MESH_VERTEX 2\t1.0000\t1.0000\t0.0000\n\t\t\t*MESH_VERTEX 3\t0.0000\t1.5000\t0.0000\n"
    "\t\t}\n\t\t*MESH_FACE_LIST {\n"
    "\t\t\t*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 0\t*MESH_SMOOTHING 1,3\t*MESH_MTLID 4\n"
    "\t\t\t*MESH_FACE 1: A: 2 B: 3 C: 0 AB: 1 BC: 1 CA: 0\t*MESH_SMOOTHING 2,32\t*MESH_MTLID 5\n"
    "\t\t}\n\t}\n\t*MATERIAL_REF 0\n}\n";

static bool try_read(Fixture *fixture, AseFile *file, Bytes bytes) {
    fixture->diagnostics = (Diagnostics){.arena = fixture->arena};
    const Input input = input_of_bytes("test.ase", bytes);
    return ase_read(file, &input, &fixture->settings, fixture->arena, fixture->worker, &fixture->diagnostics);
}

// Reads a file that must raise `code` alone, or nothing when that is CODE_COUNT.
static AseFile read_raising(Fixture *fixture, Bytes bytes, Code code) {
    AseFile file;
    const bool usable = try_read(fixture, &file, bytes);
    for (uint32_t i = 0; i < fixture->diagnostics.list.count; i++) {
        if (fixture->diagnostics.list.items[i].code != code) {
            fail_msg("%s, in %.2000s", fixture->diagnostics.list.items[i].message, (const char *)bytes.data);
        }
    }
    assert_true(usable && ase_indices_fit(&file) && (code == CODE_COUNT || fixture_reported(fixture, code)));
    return file;
}

static AseFile read_text(Fixture *fixture, const char *text) {
    return read_raising(fixture, bytes_of_text(text), CODE_COUNT);
}

static void expect_refusal(Fixture *fixture, Bytes bytes, Code code, uint32_t line, const char *words) {
    AseFile file;
    assert_false(try_read(fixture, &file, bytes));
    const Diagnostic *diagnostic = fixture_reported(fixture, code);
    assert_non_null(diagnostic);
    if (diagnostic->place.line != line || !strstr(diagnostic->message, words)) {
        fail_msg("line %u: %s; expected line %u: %s", diagnostic->place.line, diagnostic->message, line, words);
    }
}

static const char *replaced(Arena *arena, const char *text, const char *old, const char *new) {
    assert_non_null(strstr(text, old));
    LIST(char) out = {0};
    while (*text) {
        const bool matches = strncmp(text, old, strlen(old)) == 0;
        for (size_t i = 0; i < (matches ? strlen(new) : 1); i++) {
            LIST_PUSH(arena, &out, matches ? new[i] : *text);
        }
        text += matches ? strlen(old) : 1;
    }
    LIST_PUSH(arena, &out, '\0');
    return out.items;
}

// Only for text below U+0100.
static Bytes as_utf16(Arena *arena, const char *latin1, bool big_endian) {
    const size_t size = 2 + 2 * strlen(latin1);
    uint8_t *bytes = ARENA_ZEROED(arena, uint8_t, size + 1);
    bytes[big_endian] = 0xFF;
    bytes[!big_endian] = 0xFE;
    for (size_t i = 0; latin1[i]; i++) {
        bytes[2 + 2 * i + big_endian] = (uint8_t)latin1[i];
    }
    return (Bytes){bytes, size};
}

static const AseMaterial *material_for(const AseFile *file, uint32_t node, uint32_t id) {
    return &file->scene.materials[ase_face_material(&file->scene, file->scene.nodes[node].material, id)];
}

static const char *material_name(const AseFile *file, uint32_t node, uint32_t id) {
    return ase_text(&file->scene, material_for(file, node, id)->name);
}

static void test_clean_file(void **state) {
    const AseFile file = read_text(*state, clean);
    const AseFace faces[] = {{{{0, 1, 2}}, 5, 4}, {{{2, 3, 0}}, 0x80000002, 5}};
    assert_int_equal(file.mesh_count, 1);
    assert_int_equal(file.meshes->face_count, 2);
    assert_memory_equal(file.meshes->faces, faces, sizeof faces);
    assert_true(vec3_equal(file.meshes->positions[3], (CookVec3){0, 1.5F, 0}));
    assert_true(!file.meshes->normals && !file.meshes->uv_faces && !file.meshes->colour_faces);
    assert_int_equal(file.scene.nodes->line, 10);
    assert_string_equal(ase_text(&file.scene, file.scene.nodes->name), "Quad");
}

static void test_dialects_give_the_same_mesh(void **state) {
    Fixture *fixture = *state;
    const char *const changes[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\r\r\n"},
        {"\n", "  \n\n"},
        {"\n", " "},
        {"\t", "   "},
        {" ", "\t"},
        {" {", "\n{"},
        {" {", "{"},
        {"*3DS", "\xEF\xBB\xBF*3DS"},
        {"\t200", ""},
        {"*3DSMAX_ASCIIEXPORT\t200\n", ""},
        {"*SCENE {\n\t*SCENE_FIRSTFRAME 0\n}\n", ""},
        {"\t}\n}\n*GEOM", "\t}\n*GEOM"},
        {"\t}\n}\n*GEOM", "*UNKNOWN {\n*GEOM"},
        {"\t*MATERIAL_REF 0\n", ""},
        {": A:", " A:"},
        {" AB: 1 BC: 1 CA: 0", ""},
        {"A: 0 B: 1 C: 2", "A:0 B:1 C:2"},
        {"1,3", "1, 3"},
        {"B: 3 C: 0", "B: 3.0 C: 0.00"},
        {"1,3", "1,35"},
        {"\t*MESH_SM", "\n*MESH_SM"},
        {"\t*MESH_MTLID", "\t*MESH_OTHER 9\t*MESH_MTLID"},
        {"*MESH_VERTEX", "*mesh_Vertex"},
        {".0000", ""},
        {".", ","},
        {"1.5000", "15e-1"},
        {"NUMVERTEX 4", "NUMVERTEX 4000000000"},
        {"\t\t}\n\t\t*MESH_FACE_LIST", "\t\t*MESH_FACE_LIST"},
        {"\t\t*MESH_NUMV", "// *MESH_FACE 9: A: 1 B: 2 C: 3\n*MESH_NUMV"},
        {"\t*MESH {", "*COMMENT \"a } *MESH {\"\n*MESH {"},
        {"\t*MESH {", "*OTHER { *MESH { *MESH_VERTEX x } }\n*MESH {"},
        {"REF 0\n}\n", "REF 0\n}"},
        {"REF 0\n}\n", "REF 0\n}\n}\n\x1A"},
    };
    const AseFile expected = read_text(fixture, clean);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        const AseFile file = read_text(fixture, replaced(fixture->arena, clean, changes[i][0], changes[i][1]));
        if (!ase_meshes_equal(&file, &expected) || strcmp(material_name(&file, 0, 0), "a") != 0) {
            fail_msg("'%s' in place of '%s' changed the mesh", changes[i][1], changes[i][0]);
        }
    }
}

static void test_a_long_comment_may_come_first(void **state) {
    const char *text = text_format(((Fixture *)*state)->arena, "// %5000s\n%s", "", clean);
    assert_int_equal(read_text(*state, text).scene.nodes->line, 11);
}

static void test_an_id_that_is_no_number_is_reported(void **state) {
    Fixture *fixture = *state;
    const struct {
        const char *old, *new;
        uint32_t line;
    } faults[] = {
        {"MTLID 5", "MTLID\u00A05", 22},
        {"SMOOTHING 1,3", "SMOOTHING on", 21},
        {"\t*MESH_MTLID 5", "\n*MESH_MTLID five", 23},
        {"REF 0", "REF a", 25},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *text = replaced(fixture->arena, clean, faults[i].old, faults[i].new);
        assert_int_equal(read_raising(fixture, bytes_of_text(text), CODE_ASE_VALUE).meshes->face_count, 2);
        assert_int_equal(fixture->diagnostics.list.items->place.line, faults[i].line);
    }
    read_text(fixture, OBJECT(POSITIONS "*MESH_FACE 0 0 1 2 *MESH_SMOOTHING *MESH_MTLID -1\n", "*MATERIAL_REF -1\n"));
}

static void test_numbering(void **state) {
    const AseFile expected = read_text(*state, QUAD(""));
    const char *const variants[] = {
        OBJECT("*MESH_FACE 1: A: 2 B: 3 C: 0\n*MESH_FACE 0: A: 0 B: 1 C: 2\n*MESH_VERTEX 3 0 1.5 0\n"
               "*MESH_VERTEX 1 1 0 0\n*MESH_VERTEX 2 1 1 0\n*MESH_VERTEX 0 0 0 0\n",
               ""),
        OBJECT("*MESH_VERTEX 1 0 0 0\n*MESH_VERTEX 2 1 0 0\n*MESH_VERTEX 7 1 1 0\n*MESH_VERTEX 900000000 0 1.5 0\n"
               "*MESH_FACE 5: A: 1 B: 2 C: 7\n*MESH_FACE 5: A: 7 B: 900000000 C: 1\n",
               ""),
        OBJECT("*MESH_NUMVERTEX 4\n*MESH_VERTEX 0 0 0 0\n*MESH_VERTEX 0 1 0 0\n*MESH_VERTEX 0 1 1 0\n"
               "*MESH_VERTEX 0 0 1.5 0\n" FACES,
               ""),
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        const AseFile file = read_text(*state, variants[i]);
        assert_true(ase_meshes_equal(&file, &expected));
    }
}

// Each normal's X says which it is.
static void expect_normals(Fixture *fixture, const char *text, const float expected[6]) {
    const AseFile file = read_text(fixture, text);
    for (int corner = 0; corner < 6; corner++) {
        assert_float_equal(file.meshes->normals[corner].x, expected[corner], 0);
    }
}

#define FACE_NORMAL(face) "*MESH_FACENORMAL " #face " junk\n"
#define NORMAL(vertex, x) "*MESH_VERTEXNORMAL " #vertex " " #x " 0 1\n"

static void test_normal_layouts(void **state) {
    expect_normals(*state,
                   QUAD(FACE_NORMAL(0) NORMAL(0, 1) NORMAL(2, 3) NORMAL(1, 2) FACE_NORMAL(1) NORMAL(2, 4) NORMAL(3, inf)
                            NORMAL(0, 6)),
                   (float[]){1, 2, 3, 4, 0, 6});
    expect_normals(
        *state,
        OBJECT(POSITIONS FACE_NORMAL(0) FACE_NORMAL(1) NORMAL(0, 1) NORMAL(1, 2) NORMAL(2, 3) NORMAL(3, 4) FACES, ""),
        (float[]){1, 2, 3, 3, 4, 1});
    expect_normals(*state, QUAD(FACE_NORMAL(1) NORMAL(2, 4) NORMAL(3, 5) NORMAL(0, 6)), (float[]){0, 0, 0, 4, 5, 6});
    expect_normals(*state, QUAD(NORMAL(0, 1) NORMAL(1, 2) NORMAL(2, 3) NORMAL(0, 4) NORMAL(1, 5) NORMAL(2, 6)),
                   (float[]){1, 2, 3, 4, 5, 6});
    expect_normals(*state,
                   OBJECT(POSITIONS "*MESH_FACE 0 2 1 0\n*MESH_FACE 1 2 3 0\n" NORMAL(0, 1) NORMAL(1, 2) NORMAL(2, 3)
                              NORMAL(3, 4) NORMAL(4, 5) NORMAL(5, 6),
                          ""),
                   (float[]){1, 2, 3, 4, 5, 6});
    assert_null(read_text(*state, QUAD(FACE_NORMAL(0) FACE_NORMAL(1))).meshes->normals);
}

#define UVS(u) "*MESH_TVERTLIST {\n*MESH_TVERT 0 " #u " 0 nan\n*MESH_TVERT 1 1 1\n}\n"
#define UV_FACES "*MESH_TFACE 0 0 1 1\n*MESH_TFACE 1 1 0 0\n"
#define CHANNEL "*MESH_MAPPINGCHANNEL 2 {\n" UVS(9) UV_FACES "}\n"

static void test_uvs_and_colours(void **state) {
    const AseMesh *mesh =
        read_text(*state,
                  QUAD(UVS(3) UV_FACES
                       "*MESH_VERTCOL 0 1 0 0\n*MESH_VERTCOL 1 0 1 0\n*MESH_CFACE 1 1 1 0\n*MESH_CFACE 0 0 0 1\n"))
            .meshes;
    assert_memory_equal(mesh->uv_faces, ((uint32_t[]){0, 1, 1, 1, 0, 0}), 2 * sizeof(AseCorners));
    assert_memory_equal(mesh->colour_faces, ((uint32_t[]){0, 0, 1, 1, 1, 0}), 2 * sizeof(AseCorners));
    assert_true(mesh->uvs[0].u == 3 && mesh->colours[1].y == 1);

    assert_true(read_text(*state, QUAD(CHANNEL)).meshes->uvs[0].u == 9);
    assert_true(read_raising(*state, bytes_of_text(QUAD(UVS(3) UV_FACES CHANNEL)), CODE_NOT_COOKED).meshes->uvs[0].u ==
                3);
    assert_true(read_raising(*state, bytes_of_text(QUAD(UVS(-nan) UV_FACES)), CODE_ASE_VALUE).meshes->uvs[0].u == 0);
    assert_null(read_text(*state, QUAD(UV_FACES)).meshes->uv_faces);

    mesh = read_raising(*state, bytes_of_text(QUAD(UVS(3) "*MESH_TFACE 1 1 -1 7\n")), CODE_ASE_CORNERS).meshes;
    assert_memory_equal(mesh->uv_faces, ((uint32_t[]){2, 2, 2, 1, 2, 2}), 2 * sizeof(AseCorners));
    assert_true(mesh->uv_count == 3 && mesh->uvs[2].u == 0);
}

#define NAMED(tag, name, inside) "*" tag " {\n*MATERIAL_NAME \"" name "\"\n" inside "}\n"

static void test_submaterials(void **state) {
    const AseFile file = read_text(
        *state,
        NAMED("MATERIAL 0", "multi",
              "*NUMSUBMTLS 4\n" NAMED("SUBMATERIAL 2", "nest",
                                      NAMED("SUBMATERIAL", "x", "") NAMED("SUBMATERIAL", "y", "")
                                          NAMED("SUBMATERIAL", "z", "")) NAMED("SUBMATERIAL 0", "first", ""))
            NAMED("MATERIAL", "blend",
                  "*MATERIAL_CLASS \"Blend\"\n" NAMED("SUBMATERIAL 0", "under", "") NAMED("SUBMATERIAL 1", "over", ""))
                USING(0) USING(1) USING(2) "*MATERIAL 2 \"late.fx\"\n" NAMED("MATERIAL 0", "joined", "") USING(0));
    const char *const by_id[] = {"first", "multi", "z", "multi", "first", "multi", "x"};
    for (uint32_t id = 0; id < COUNT_OF(by_id); id++) {
        assert_string_equal(material_name(&file, 0, id), by_id[id]);
        assert_string_equal(material_name(&file, 1, id), "under");
        assert_string_equal(material_name(&file, 2, id), "late.fx");
        assert_string_equal(material_name(&file, 3, id), "joined");
    }
}

static void test_maps(void **state) {
    const AseFile file = read_text(
        *state, NAMED("MATERIAL 0", "a",
                      "*MATERIAL_TWOSIDED\n*MAP_DIFFUSE {\n*BITMAP \"None\"\n}\n*MAP_SPECULAR {\n*BITMAP \"no\"\n}\n"
                      "*MAP_GENERIC {\n*BITMAP \"c:\\a {*} \"b\".tga\\\"\n*UVW_V_TILING 2\n}\n"
                      "*MAP_BUMP {\n*MAP_AMOUNT 0.25\n*MAP_GENERIC {\n*MAP_AMOUNT 1\n*BITMAP bump map.png \n*UVW_ANGLE "
                      "3\n*BITMAP_INVERT\n}\n}\n") USING(0));
    const AseMaterial *material = material_for(&file, 0, 61);
    const AseMap *diffuse = &material->maps[COOK_MAP_DIFFUSE];
    const AseMap *bump = &material->maps[COOK_MAP_NORMAL];
    assert_string_equal(ase_text(&file.scene, diffuse->bitmap), "c:\\a {*} \"b\".tga\\");
    assert_string_equal(ase_text(&file.scene, bump->bitmap), "bump map.png");
    assert_string_equal(ase_text(&file.scene, material->skipped_map), "MAP_SPECULAR");
    assert_string_equal(ase_text(&file.scene, material->skipped_bitmap), "no");
    assert_int_equal(material->skipped_line, 8);
    assert_true(bump->inverted && !diffuse->inverted);
    assert_true(diffuse->tiling[0] == 1 && diffuse->tiling[1] == 2 && diffuse->line == 11);
    assert_true(bump->amount == 0.25F && bump->angle == 3 && material->two_sided &&
                !material->maps[COOK_MAP_OPACITY].bitmap);
}

static void test_objects_without_a_material(void **state) {
    const AseFile file = read_raising(
        *state,
        bytes_of_text(NAMED("MATERIAL 0", "a", "") OBJECT(POSITIONS FACES, "*WIREFRAME_COLOR 1 0.5 0\n") USING(7)),
        CODE_MATERIAL_UNKNOWN);
    assert_memory_equal(material_for(&file, 0, 0)->diffuse, ((float[]){1, 0.5F, 0}), 3 * sizeof(float));
    assert_string_equal(material_name(&file, 1, 0), "");
}

static void expect_name(Fixture *fixture, Bytes bytes, const char *name) {
    const AseFile file = read_raising(fixture, bytes, CODE_COUNT);
    assert_string_equal(ase_text(&file.scene, file.scene.nodes->name), name);
    assert_int_equal(file.meshes->face_count, 2);
}

static void test_encodings(void **state) {
    Fixture *fixture = *state;
    Arena *arena = fixture->arena;
    const char *latin = replaced(arena, clean, "Quad", "T\xFCr");
    expect_name(fixture, bytes_of_text(replaced(arena, clean, "Quad", "Tür")), "Tür");
    expect_name(fixture, bytes_of_text(latin), "Tür");
    expect_name(fixture, as_utf16(arena, latin, false), "Tür");
    expect_name(fixture, as_utf16(arena, latin, true), "Tür");
    fixture->settings.code_page = "CP949";
    expect_name(fixture, bytes_of_text(replaced(arena, clean, "Quad", "\xB9\xAE")), "문");
    // The second bytes are a backslash and a brace.
    fixture->settings.code_page = "CP932";
    expect_name(fixture, bytes_of_text(replaced(arena, clean, "Quad", "\x96\x7B\x95\x5C")), "本表");
    fixture->settings.code_page = "no such page";
    expect_refusal(fixture, bytes_of_text(latin), CODE_USAGE, 11, "no such page");
}

static void test_faults_name_their_line(void **state) {
    Fixture *fixture = *state;
    const struct {
        const char *old, *new;
        uint32_t line;
        const char *words;
    } faults[] = {
        {"1.5000", "1.#QNAN", 18, "finite"},
        {"1.5000", "1e31", 18, "finite"},
        {"1.5000\t", "1.5000, ", 18, "1.5000,"},
        {"\t1.5000", "", 18, "three coordinates"},
        {"B: 3", "B: 4", 22, "vertex 4"},
        {"B: 3", "B: -1", 22, "three corners"},
        {"B: 3", "B: 3.05", 22, "three corners"},
        {"1.5000", "1 5000", 18, "exactly three"},
        {"1.5000\t", "1.5000\xC2\xA0", 18, "no-break space"},
        {"*GEOMOBJECT", "<<<<<<< HEAD\n*GEOMOBJECT", 10, "merge conflict"},
        {"REF 0\n}\n", "REF 0\n}\n*GEOM", 27, "cut short"},
        {"REF 0\n}\n", "REF 0\n}\n*GEOMOBJECT ", 27, "cut short"},
        {"*MESH_FACE 1:", "*MESH_NUMFACES 1 *MESH_FACE 0:", 21, "run together"},
        {"C: 0", "C: 0 D: 1", 22, "exactly three"},
        {"\t\t*MESH_FACE_LIST", "*MESH_VERTEX 1 5 5 5\n*MESH_FACE_LIST", 15, "same number"},
        {"\t\t*MESH_FACE_LIST", "}*MESH_FACE_LIST", 20, "outside any *MESH"},
        {"*GEOMOBJECT {", "*GEOMOBJECT", 12, "outside any *GEOMOBJECT"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const char *text = replaced(fixture->arena, clean, faults[i].old, faults[i].new);
        expect_refusal(fixture, bytes_of_text(text), CODE_ASE_SYNTAX, faults[i].line, faults[i].words);
    }
}

static void test_every_cut_in_an_object_is_reported(void **state) {
    const size_t mesh_end = (size_t)(strstr(clean, "\n\t*MATERIAL_REF") - clean);
    for (size_t size = (size_t)(strstr(clean, "\n\t*NODE_NAME") - clean); size < sizeof clean - 2; size++) {
        AseFile file;
        assert_int_equal(try_read(*state, &file, (Bytes){(const uint8_t *)clean, size}), size >= mesh_end);
        assert_non_null(fixture_reported(*state, size >= mesh_end ? CODE_ASE_INCOMPLETE : CODE_ASE_SYNTAX));
    }
}

static void test_zero_bytes(void **state) {
    uint8_t bytes[sizeof clean + 8] = {0};
    memcpy(bytes, clean, sizeof clean);
    read_raising(*state, (Bytes){bytes, sizeof bytes}, CODE_COUNT);
    memset(bytes + (strstr(clean, "Quad") - clean), 0, 14);
    expect_refusal(*state, (Bytes){bytes, sizeof bytes}, CODE_ASE_SYNTAX, 11, "zero bytes");
}

static void test_other_kinds_of_file(void **state) {
    expect_refusal(*state, bytes_of_text("ASEF*"), CODE_ASE_SYNTAX, 1, "Adobe swatch");
    expect_refusal(*state, bytes_of_text("1234\xE0\xA5*"), CODE_ASE_SYNTAX, 1, "Aseprite");
    expect_refusal(*state, bytes_of_text("version https://git-lfs.github.com/spec/v1\n"), CODE_ASE_SYNTAX, 1,
                   "git lfs pull");
    expect_refusal(*state, bytes_of_text(""), CODE_ASE_SYNTAX, 1, "empty");
    expect_refusal(*state, bytes_of_text("v 1 2 3\n"), CODE_ASE_SYNTAX, 1, "not a 3ds Max");
    expect_refusal(*state, bytes_of_text("* a list\n"), CODE_ASE_SYNTAX, 1, "not a 3ds Max");
    const Bytes wide = as_utf16(((Fixture *)*state)->arena, clean, false);
    expect_refusal(*state, (Bytes){wide.data + 2, wide.size - 2}, CODE_ASE_SYNTAX, 1, "byte order mark");
}

static void test_limits(void **state) {
    Fixture *fixture = *state;
    char *braces = memset(ARENA_ZEROED(fixture->arena, char, 200), '{', ASE_MAX_NESTING + 2);
    braces[0] = '*';
    expect_refusal(fixture, bytes_of_text(braces), CODE_LIMIT_EXCEEDED, 1, "64 blocks");
    const char *name = text_format(fixture->arena, "%0*d", ASE_MAX_NAME_BYTES + 1, 0);
    expect_refusal(fixture, bytes_of_text(replaced(fixture->arena, clean, "Quad", name)), CODE_LIMIT_EXCEEDED, 11,
                   "name");
    expect_name(fixture, bytes_of_text(replaced(fixture->arena, clean, "Quad", name + 1)), name + 1);
    expect_refusal(fixture, (Bytes){(const uint8_t *)clean, ASE_MAX_FILE_BYTES + 1}, CODE_LIMIT_EXCEEDED, 0,
                   "split it");
}

static void test_large_whole_numbers(void **state) {
    Fixture *fixture = *state;
    const char *const lines[] = {
        "*MESH_VERTEX 2000000000 0 0 0",       "*MESH_TVERT 1073741824 0 0",   "*MESH_FACE 2: A: 0 B: 1 C: 99999999999",
        "*MESH_FACE 1073741824 0 1 2",         "*MESH_TFACE 0 0 4294967295 0", "*MESH_FACENORMAL 2000000000 0 0 1",
        "*MESH_VERTEXNORMAL 2000000000 0 0 1",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *text = text_format(fixture->arena, QUAD("%s\n"), lines[i]);
        expect_refusal(fixture, bytes_of_text(text), CODE_LIMIT_EXCEEDED, 10, "index above the limit of 1073741823");
    }
    expect_refusal(fixture, bytes_of_text(QUAD("*MESH_VERTEX -1 0 0 0\n")), CODE_ASE_SYNTAX, 10, "from 0 up");

    const AseFile file = read_text(
        fixture, NAMED("MATERIAL 2000000000", "a", "") NAMED("MATERIAL 2000000001", "b", "") OBJECT(
                     POSITIONS "*MESH_VERTEX 1073741823 0 0 1\n*MESH_FACE 0 0 1 1073741823 *MESH_MTLID 3000000000\n",
                     "*MATERIAL_REF 2000000000\n"));
    assert_string_equal(material_name(&file, 0, 0), "a");
    assert_true(file.meshes->faces->positions.index[2] == 4 && file.meshes->faces->material_id == 3000000000);
    read_raising(fixture, bytes_of_text(USING(3000000000)), CODE_MATERIAL_UNKNOWN);
    assert_non_null(strstr(fixture->diagnostics.list.items->message, "material 3000000000,"));
    read_raising(fixture, bytes_of_text(QUAD("*MESH_NUMFACES 99999999999\n")), CODE_ASE_INCOMPLETE);
    assert_non_null(strstr(fixture->diagnostics.list.items->message, "or more faces"));
}

enum {
    STRIP_FACES = 9000,
    STRIP_LINES = 6 * STRIP_FACES + 6
};

// Vertex N and its normal are at X = N.
static const char *strip(Arena *arena, int padding) {
    char *text = ARENA_ARRAY(arena, char, 100 * STRIP_LINES + padding);
    char *out = text + sprintf(text, "*COMMENT \"%*s\"\n*GEOMOBJECT {\n*MESH {\n", padding, "");
    for (int i = 0; i < STRIP_FACES + 2; i++) {
        out += sprintf(out, "\t*MESH_VERTEX %4d\t%d.0000\t%.4f\t0.0000\n", i, i, i % 201 - 100.5);
    }
    for (int i = 0; i < STRIP_FACES; i++) {
        out += sprintf(
            out, "\t*MESH_FACE %4d:    A: %4d B: %4d C: %4d AB: 1 BC: 1 CA: 0\t*MESH_SMOOTHING %d,7 \t*MESH_MTLID %d\n",
            i, i, i + 1, i + 2, i % 40, i % 12);
    }
    for (int i = 0; i < STRIP_FACES; i++) {
        out += sprintf(out, "\t*MESH_FACENORMAL %d\t0\t0\t1\n", i);
        for (int corner = 3; corner--;) {
            out += sprintf(out, "\t\t*MESH_VERTEXNORMAL %d\t%d.0\t-0.5\t0.0\n", i + corner, i + corner);
        }
    }
    memcpy(out, "}}\n", 4);
    return text;
}

static void test_a_large_mesh_is_the_same_however_it_is_cut(void **state) {
    Fixture *fixture = *state;
    fixture->settings.cpu = CPU_BASELINE;
    const AseFile expected = read_text(fixture, strip(fixture->arena, 0));
    for (uint32_t corner = 0; corner < 3 * STRIP_FACES; corner++) {
        const uint32_t vertex = corner / 3 + corner % 3;
        assert_true(expected.meshes->normals[corner].x == vertex && expected.meshes->positions[vertex].x == vertex);
    }
    fixture->settings.cpu = cpu_best();
    // The padding moves the cuts through every place in a line. The last makes a line longer than a whole segment.
    for (int padding = 0; padding <= 48; padding++) {
        const ArenaMark mark = arena_mark(fixture->worker->scratch);
        const char *text = strip(fixture->worker->scratch, padding < 48 ? padding : 700000);
        const Bytes bytes = padding % 8 ? bytes_of_text(text) : as_utf16(fixture->worker->scratch, text, padding % 16);
        const AseFile file = read_raising(fixture, bytes, CODE_COUNT);
        assert_true(ase_meshes_equal(&file, &expected));
        arena_rewind(fixture->worker->scratch, mark);
    }
    const char *text = strip(fixture->arena, 0);
    expect_refusal(fixture, bytes_of_text(replaced(fixture->arena, text, "A: 8999", "A: 9999")), CODE_ASE_SYNTAX,
                   2 * STRIP_FACES + 5, "9999");
    expect_refusal(fixture, bytes_of_text(replaced(fixture->arena, text, "}}", "")), CODE_ASE_SYNTAX, STRIP_LINES,
                   "cut short");
    const AseFile returns = read_text(fixture, replaced(fixture->arena, text, "\n", "\r"));
    assert_true(ase_meshes_equal(&returns, &expected));
}

static void test_objects_whose_lines_differ_only_in_digits(void **state) {
    Fixture *fixture = *state;
    const char *text = "";
    for (int i = 0; i < 9; i++) {
        text =
            text_format(fixture->arena, "%s*HELPEROBJECT {\n*NODE_NAME \"n%d\"\n*NODE_TM {\n*TM_ROW%d %d 0 0\n}\n}\n",
                        text, i, i % 5, i + 1);
    }
    const AseScene scene = read_text(fixture, text).scene;
    assert_string_equal(ase_text(&scene, scene.nodes[8].name), "n8");
    assert_true(scene.nodes[8].matrix.origin.x == 9 && scene.nodes[7].matrix.z.x == 8 && scene.nodes[8].line == 49);
    fixture->settings.cpu = CPU_BASELINE;
    const AseScene expected = read_text(fixture, text).scene;
    assert_true(ase_scenes_equal(&scene, &expected));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(test_clean_file),
        FIXTURE_TEST(test_dialects_give_the_same_mesh),
        FIXTURE_TEST(test_a_long_comment_may_come_first),
        FIXTURE_TEST(test_an_id_that_is_no_number_is_reported),
        FIXTURE_TEST(test_numbering),
        FIXTURE_TEST(test_normal_layouts),
        FIXTURE_TEST(test_uvs_and_colours),
        FIXTURE_TEST(test_submaterials),
        FIXTURE_TEST(test_maps),
        FIXTURE_TEST(test_objects_without_a_material),
        FIXTURE_TEST(test_encodings),
        FIXTURE_TEST(test_faults_name_their_line),
        FIXTURE_TEST(test_every_cut_in_an_object_is_reported),
        FIXTURE_TEST(test_other_kinds_of_file),
        FIXTURE_TEST(test_zero_bytes),
        FIXTURE_TEST(test_limits),
        FIXTURE_TEST(test_large_whole_numbers),
        FIXTURE_TEST(test_objects_whose_lines_differ_only_in_digits),
        FIXTURE_TEST(test_a_large_mesh_is_the_same_however_it_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
