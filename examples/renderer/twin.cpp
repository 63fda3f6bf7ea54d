// The scene of src/main.rs for a C++ engine, which brings its own device, buffers and fixed-function state.
//
//     hlslc build && c++ -std=c++17 -c -Ibuild twin.cpp

#include <vulkan/vulkan.h>

#include <functional>
#include <map>
#include <vector>

#include "shaders.h"

struct Engine {
    VkDevice device;
    VkDescriptorPool pool;
    // Complete but for its stages, its vertex input and its layout.
    VkGraphicsPipelineCreateInfo state;
    std::function<VkBuffer(const void* bytes, size_t size, VkBufferUsageFlags usage)> upload;
};

namespace {

const Sky sky = {{0.0f, 0.2f, 0.6f}, {}, {0.8f, 0.8f, 1.0f}, 10.0f};
const Sprite sprites[] = {
    {{-0.5f, 0.0f, 5.0f}, 0.25f, {1.0f, 0.0f, 0.0f}, Shape_Square},
    {{0.5f, 0.0f, 5.0f}, 0.25f, {1.0f, 0.0f, 0.0f}, Shape_Disc},
};
const float corners[][2] = {{-1, -1}, {1, -1}, {-1, 1}, {-1, 1}, {1, -1}, {1, 1}};

struct Bound {
    VkPipelineLayout layout;
    VkDescriptorSet set;
};

Bound bind(const Engine& engine, const hlslc_binding* bindings, uint32_t count, std::map<uint32_t, VkBuffer> buffers) {
    std::vector<VkDescriptorSetLayoutBinding> entries;
    for (const hlslc_binding* it = bindings; it != bindings + count; ++it) {
        entries.push_back({it->index, VkDescriptorType(it->descriptor_type), it->count, it->stages, nullptr});
    }
    Bound bound;
    VkDescriptorSetLayout set_layout;
    VkDescriptorSetLayoutCreateInfo set_info = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, nullptr, 0, count, entries.data()};
    vkCreateDescriptorSetLayout(engine.device, &set_info, nullptr, &set_layout);
    VkPipelineLayoutCreateInfo info = {
        VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0, 1, &set_layout, 0, nullptr};
    vkCreatePipelineLayout(engine.device, &info, nullptr, &bound.layout);
    VkDescriptorSetAllocateInfo wanted = {
        VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, engine.pool, 1, &set_layout};
    vkAllocateDescriptorSets(engine.device, &wanted, &bound.set);
    for (const auto& entry : entries) {
        VkDescriptorBufferInfo whole = {buffers.at(entry.binding), 0, VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, nullptr, bound.set, entry.binding, 0, 1,
                                      entry.descriptorType, nullptr, &whole, nullptr};
        vkUpdateDescriptorSets(engine.device, 1, &write, 0, nullptr);
    }
    return bound;
}

VkPipelineShaderStageCreateInfo stage(const Engine& engine, VkShaderStageFlagBits kind, hlslc_shader shader) {
    VkShaderModule module;
    VkShaderModuleCreateInfo info = {
        VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, shader.size, static_cast<const uint32_t*>(shader.code)};
    vkCreateShaderModule(engine.device, &info, nullptr, &module);
    return {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, kind, module, shader.entry, nullptr};
}

void use(const Engine& engine, VkCommandBuffer commands, Bound bound, hlslc_shader vertex, hlslc_shader pixel,
         uint32_t attributes) {
    VkPipelineShaderStageCreateInfo stages[] = {stage(engine, VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                                stage(engine, VK_SHADER_STAGE_FRAGMENT_BIT, pixel)};
    VkVertexInputBindingDescription stream = {0, sizeof corners[0], VK_VERTEX_INPUT_RATE_VERTEX};
    VkVertexInputAttributeDescription corner = {sprites_vs_spirv_CORNER0_LOCATION, 0, VK_FORMAT_R32G32_SFLOAT, 0};
    VkPipelineVertexInputStateCreateInfo input = {
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, attributes, &stream, attributes, &corner};
    VkGraphicsPipelineCreateInfo info = engine.state;
    info.stageCount = 2;
    info.pStages = stages;
    info.pVertexInputState = &input;
    info.layout = bound.layout;
    VkPipeline pipeline;
    vkCreateGraphicsPipelines(engine.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, bound.layout, 0, 1, &bound.set, 0, nullptr);
}

}  // namespace

void record_scene(const Engine& engine, VkCommandBuffer commands) {
    VkBuffer sky_buffer = engine.upload(&sky, sizeof sky, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    VkBuffer sprite_buffer = engine.upload(sprites, sizeof sprites, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    VkBuffer corner_buffer = engine.upload(corners, sizeof corners, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    Bound for_sky = bind(engine, sky_spirv_bindings(), sky_spirv_BINDING_COUNT, {{sky_spirv_Sky_INDEX, sky_buffer}});
    Bound for_sprites = bind(engine, sprites_spirv_bindings(), sprites_spirv_BINDING_COUNT,
                             {{sprites_spirv_Sky_INDEX, sky_buffer}, {sprites_spirv_sprites_INDEX, sprite_buffer}});

    use(engine, commands, for_sky, sky_vs_spirv(), sky_ps_spirv(), 0);
    vkCmdDraw(commands, 3, 1, 0, 0);
    VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, &corner_buffer, &start);
    for (bool fog : {false, true}) {
        use(engine, commands, for_sprites, sprites_vs_spirv(fog), sprites_ps_spirv(fog), 1);
        vkCmdDraw(commands, 6, 1, 0, fog);
    }
}
